// Prints the title of a site's first 20 pages.
// usage: npx tsx examples/titles.ts URL
import { crawl } from 'mannerly';

const seed = new URL(process.argv[2] ?? 'https://example.com/');

// `allowPrivate` lets this one origin be on your own machine or network.
for await (const page of crawl(seed, { maxPages: 20, allowPrivate: [seed.origin] })) {
  console.log(page.url, page.error?.message ?? page.title);
}
