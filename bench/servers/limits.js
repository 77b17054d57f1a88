// Serves one input of a given size as its home page or sitemap, and sends its URL to the parent process.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { links, nested, pdf, sitemap } from '../limits-inputs.js';

const [kind, size] = [process.argv[2], Number(process.argv[3])];
const TYPES = { sitemap: 'application/xml', pdf: 'application/pdf' };

/** A byte a millisecond. */
function drip(response) {
  let left = size;
  const timer = setInterval(() => (left-- > 0 ? response.write('a') : response.end()), 1);
  response.on('close', () => clearInterval(timer));
}

const server = createServer(({ url }, response) => {
  if (url === '/robots.txt' && kind === 'sitemap') return response.end(`Sitemap: ${origin}/`);
  if (url !== '/') return response.writeHead(404).end();
  response.setHeader('content-type', TYPES[kind] ?? 'text/html');
  return kind === 'drip' ? drip(response) : response.end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
const body = { links, nested, pdf, sitemap }[kind]?.(size, origin);

process.send(`${origin}/`);
process.on('disconnect', () => process.exit());
