import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';

export async function run({ seeds, concurrency }) {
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
        pages.push({ url: request.loadedUrl, title: structuredClone($('title').first().text()) });
        await enqueueLinks();
      },
    },
    new Configuration({ persistStorage: false }),
  );
  await crawler.run(seeds);
  return pages;
}
