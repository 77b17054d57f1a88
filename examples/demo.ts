// What `npm start` runs: a crawl of the demo site, then the same crawl from the server's side.
import { crawl } from 'mannerly';
import { startDemoSite } from './demo-site/server.js';

const site = await startDemoSite();
const robotsTxt = await (await fetch(`${site.url}robots.txt`)).text();
site.requests.length = 0;
console.log(`The demo site is at ${site.url} and its robots.txt says:\n\n${robotsTxt.replace(/^(?=.)/gm, '  ')}`);

console.log('Crawling it with no delay of our own, so the pace is what the site asks for:\n');
const show = (outcome: string | number, url: string, note: string) =>
  console.log(`  ${String(outcome).padEnd(8)}${url.replace(site.url, '/').padEnd(27)}${note}`);

const pages = crawl(site.url, { allowPrivate: true, delayMs: 0 });
pages.on('skip', ({ url, reason, rule }) => {
  show('skipped', url, rule ? `disallowed by line ${rule.line} of robots.txt` : `reason: ${reason}`);
});
for await (const { url, status, title, referrer } of pages) {
  show(status, url, referrer?.endsWith('/sitemap.xml') ? `${title} (found in the sitemap)` : `${title}`);
}

console.log('\nWhat the server saw:\n');
const startMs = site.requests[0]?.atMs ?? 0;
for (const { path, atMs } of site.requests) console.log(`  ${((atMs - startMs) / 1000).toFixed(2)} s  GET ${path}`);

console.log('\nNow a real site:\n\n  npm start -- crawl example.com --max-pages 10 --out pages.jsonl');
await site.close();
