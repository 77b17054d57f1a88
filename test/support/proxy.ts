import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

async function listen(server, scheme) {
  const sockets = new Set();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return {
    port,
    sockets,
    url: `${scheme}://127.0.0.1:${port}`,
    as: (login) => `${scheme}://${login}@127.0.0.1:${port}`,
  };
}

/**
 * A proxy that lasts for one test, remembers what it is asked, and takes every name to be 127.0.0.1.
 * `ports` maps the port that is asked for to the one that is dialled. With `refuse` it answers all with that status,
 * and with the headers in `marks`.
 */
export async function serveProxy({ create = createServer, scheme = 'http', ports = {}, refuse, marks } = {}) {
  const hits = [];
  const note = ({ method, url, headers }) => {
    const basic = headers['proxy-authorization']?.replace('Basic ', '');
    hits.push({ method, target: url, headers, login: basic && Buffer.from(basic, 'base64').toString() });
  };
  const onLoopback = (port) => ({ host: '127.0.0.1', port: ports[port] ?? port });

  const server = create((request, response) => {
    note(request);
    if (refuse) return response.writeHead(refuse, marks).end();
    const { port, pathname, search } = new URL(request.url);
    const { 'proxy-authorization': _login, ...headers } = request.headers;
    const onward = forward({ ...onLoopback(port || 80), method: request.method, path: pathname + search, headers });
    onward.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(onward).on('error', () => response.destroy());
  });
  server.on('connect', (request, socket) => {
    note(request);
    if (refuse) return socket.end(`HTTP/1.1 ${refuse} No\r\ncontent-length: 2\r\n\r\nno`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(onLoopback(request.url.split(':').at(-1))), socket, () => {});
  });
  return { ...(await listen(server, scheme)), hits };
}

/** Something at a proxy's address that does `behave` with each socket. */
export const serveBrokenProxy = (behave) => listen(createTcpServer(behave), 'http');
