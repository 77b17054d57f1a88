import { crawl } from '../../dist/index.js';

export async function run({ seeds, concurrency }) {
  const options = { scope: 'host', allowPrivate: true, delayMs: 0, concurrency, hostConcurrency: concurrency };
  const pages = [];
  for await (const { url, status, contentType, title } of crawl(seeds, options)) {
    if (status === 200 && contentType?.startsWith('text/html')) pages.push({ url, title });
  }
  return pages;
}
