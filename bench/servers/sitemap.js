// Serves a robots.txt that names sitemaps of 50,000 URLs each, and sends its URL to the parent process.
import { once } from 'node:events';
import { createServer } from 'node:http';

const URLS = 50_000;
const files = new Map();
const server = createServer(({ url }, response) => {
  if (!files.has(url)) return response.writeHead(404).end();
  response.setHeader('content-type', url.endsWith('.xml') ? 'application/xml' : 'text/plain').end(files.get(url));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const home = `http://127.0.0.1:${server.address().port}/`;

const entry = (n) => `  <url>
    <loc>${home}harbours/${n % 97}/tide-table-${n}${n % 10 ? '' : '?days=7&amp;units=m'}</loc>
    <lastmod>${new Date(Date.UTC(2024, 0, 1) + n * 61_000).toISOString().slice(0, 19)}+00:00</lastmod>
    <changefreq>weekly</changefreq>
    <priority>0.${n % 10}</priority>
  </url>
`;

function sitemap(file) {
  const entries = Array.from({ length: URLS }, (_, n) => entry(file * URLS + n)).join('');
  return `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${entries}</urlset>
`;
}

const names = Array.from({ length: Number(process.argv[2]) }, (_, file) => `sitemap-${file}.xml`);
for (const [file, name] of names.entries()) files.set(`/${name}`, Buffer.from(sitemap(file)));
files.set(
  '/robots.txt',
  `User-agent: *\nDisallow: /private/\n${names.map((name) => `Sitemap: ${home}${name}\n`).join('')}`,
);

process.send(home);
process.on('disconnect', () => process.exit());
