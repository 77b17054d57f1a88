// Lists a site's broken links, each with the page it was first found on. Exits 1 if there are any.
// usage: npx tsx examples/broken-links.ts URL
import { crawl } from 'mannerly';

const seed = new URL(process.argv[2] ?? 'https://example.com/');
const pages = crawl(seed, { allowPrivate: [seed.origin] });

pages.on('skip', ({ url, reason }) => {
  if (reason === 'robots') console.error(`Not checked, as robots.txt asks: ${url}`);
});

for await (const { requestedUrl, status, error, referrer } of pages) {
  if (!error && status < 400) continue;
  console.log(`${error?.code ?? status} ${requestedUrl} (from ${referrer ?? 'the command line'})`);
  process.exitCode = 1;
}
