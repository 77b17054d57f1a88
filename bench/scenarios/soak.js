import assert from 'node:assert/strict';
import { measure } from '../measure.js';
import { serveGenerated } from '../sites.js';

const HOSTS = 100_000;

export const description = 'a million pages on 10 hosts, then 100,000 hosts of 3 pages, by tenths (one round, Linux)';

async function soak(shape, job) {
  const site = await serveGenerated(shape);
  const { pages: tenths } = await measure('mannerly-soak', job(site.seeds)).finally(site.close);
  assert.equal(tenths.length, 10, 'Pages are missing.');
  console.table(tenths);
}

export async function run() {
  await soak({ hosts: 10, pages: 100_000 }, (seeds) => ({ seeds, total: 1_000_000, options: { hostConcurrency: 2 } }));
  // Each name is a registrable domain of its own, and all of them resolve to the one server.
  const named = ([url]) => Array.from({ length: HOSTS }, (_, n) => `http://site${n}.test:${new URL(url).port}/`);
  await soak({ pages: 3 }, (urls) => ({ seeds: named(urls), total: 3 * HOSTS, options: { proxy: false } }));
}
