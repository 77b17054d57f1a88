import { createCrawler } from '../../dist/index.js';

/** A crawl with the job's own options, whose rows are only counted. */
export async function run({ seeds, options }) {
  const startedAt = performance.now();
  const summary = await createCrawler({ allowPrivate: true, delayMs: 0, ...options }).run(seeds);
  return { ...summary, seconds: (performance.now() - startedAt) / 1000 };
}
