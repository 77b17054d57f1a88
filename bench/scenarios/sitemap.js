import assert from 'node:assert/strict';
import { measure, median } from '../measure.js';
import { start } from '../sites.js';

export const description = "map() against Crawlee's parseSitemap on 50,000 URLs, then its memory as sitemaps are added";

/** Serves so many sitemaps, and gives each crawler's URLs and median cost. */
async function measureOn(sitemaps, crawlers, job, rounds) {
  const { server, urls: home } = await start('sitemap', [sitemaps]);
  const runs = crawlers.map(() => []);
  try {
    for (let round = 0; round < rounds; round++) {
      for (const [n, crawler] of crawlers.entries()) runs[n].push(await measure(crawler, { home, ...job }));
    }
  } finally {
    server.disconnect();
  }
  return runs.map((own) => ({
    urls: own[0].pages,
    'CPU s': Number(median(own.map((run) => run.cpuSeconds)).toFixed(2)),
    'peak MiB': Math.round(median(own.map((run) => run.peakMiB))),
  }));
}

export async function run({ rounds }) {
  const [mannerly, crawlee] = await measureOn(1, ['mannerly-sitemap', 'crawlee-sitemap'], {}, rounds);
  assert(mannerly.urls === crawlee.urls && mannerly.urls.split('\n').length === 50_000, 'The URLs or dates differ.');
  const table = { mannerly, crawlee };
  for (const sitemaps of [1, 10]) {
    // What map() lists it must hold, so this lists only the last URL of the last file.
    const include = [`tide-table-${sitemaps * 50_000 - 1}`];
    const [run] = await measureOn(sitemaps, ['mannerly-sitemap'], { include }, 1);
    assert.equal(run.urls.split(' ').length, 2);
    table[`mannerly, 1 URL of ${sitemaps * 50_000}`] = run;
  }
  console.table(table, ['CPU s', 'peak MiB']);
  console.log(`crawlee / mannerly: CPU s ${(crawlee['CPU s'] / mannerly['CPU s']).toFixed(2)}`);
}
