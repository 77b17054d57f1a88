import { createCrawler } from 'mannerly';
import { onLoopback } from '../support/site.js';

export const json = (value) => ({ body: JSON.stringify(value), headers: { 'content-type': 'application/json' } });
export const never = () => new Promise(() => {});

/** Runs a crawler on loopback to its end, and gathers all that it tells its user. */
export async function scrape(seeds, options, runOptions) {
  const [items, failures, skips, warnings] = [[], [], [], []];
  const crawler = createCrawler({ ...onLoopback, out: (item) => void items.push(item), ...options });
  crawler.on('failure', (failure) => failures.push(failure));
  crawler.on('skip', (skip) => skips.push(skip)).on('warning', (warning) => warnings.push(warning));
  return { items, failures, skips, warnings, summary: await crawler.run(seeds, runOptions) };
}
