import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';
import { scrape } from './jobs.js';

export async function run({ seeds, concurrency, scrapes }) {
  log.setLevel(LogLevel.OFF);
  const pages = [];
  const crawler = new CheerioCrawler(
    {
      // Left alone, Crawlee would spend the run ramping up.
      minConcurrency: concurrency,
      maxConcurrency: concurrency,
      async requestHandler({ request, response, contentType, $, enqueueLinks }) {
        if (response.statusCode !== 200 || contentType.type !== 'text/html') return;
        // A slice of the page would keep all its HTML alive, and count against Crawlee's memory.
        const fields = scrapes ? scrape($) : { title: $('title').first().text() };
        pages.push({ url: request.loadedUrl, ...structuredClone(fields) });
        await enqueueLinks();
      },
    },
    new Configuration({ persistStorage: false }),
  );
  await crawler.run(seeds);
  return pages;
}
