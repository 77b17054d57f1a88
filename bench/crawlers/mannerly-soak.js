import { readdirSync } from 'node:fs';
import { crawl } from '../../dist/index.js';

/** Crawls, and notes what each tenth of the pages cost and left behind. */
export async function run({ seeds, total, options }) {
  const tenths = [];
  let pages = 0;
  let cpuBefore = process.cpuUsage();
  for await (const page of crawl(seeds, {
    allowPrivate: true,
    delayMs: 0,
    resolver: async () => ['127.66.0.1'],
    ...options,
  })) {
    if (page.status !== 200) throw new Error(`${page.url}: ${page.error?.message ?? page.status}`);
    if (++pages % (total / 10) > 0) continue;
    const { user, system } = process.cpuUsage(cpuBefore);
    cpuBefore = process.cpuUsage();
    tenths.push({
      pages,
      'CPU µs a page': Math.round((user + system) / (total / 10)),
      'resident MiB': Math.round(process.memoryUsage.rss() / 2 ** 20),
      'open files': readdirSync('/proc/self/fd').length,
    });
  }
  return tenths;
}
