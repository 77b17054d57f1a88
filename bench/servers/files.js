// Serves a folder from memory and sends its URL to the parent process, with which it ends.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const [folder, address] = process.argv.slice(2);
const types = { '.html': 'text/html; charset=utf-8', '.txt': 'text/plain; charset=utf-8' };

const files = new Map(
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
    .map((path) => [`/${path}`, readFileSync(join(folder, path))]),
);

const server = createServer((request, response) => {
  const [path] = request.url.split('?');
  const body = files.get(path);
  if (!body) return response.writeHead(404, { 'content-type': types['.html'] }).end();
  const type = types[extname(path)] ?? 'application/octet-stream';
  response.writeHead(200, { 'content-type': type, 'content-length': body.length }).end(body);
});

server.listen(0, address, () => process.send(`http://${address}:${server.address().port}/`));
process.on('disconnect', () => process.exit());
