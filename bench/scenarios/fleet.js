import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { measure, median } from '../measure.js';
import { politeShare } from '../polite-share.js';
import { serveGenerated, serveManuals } from '../sites.js';

export const description = 'one worker on PostgreSQL against a state file, and three on 1,000 paced hosts';

async function pagesASecond(site, states, rounds) {
  const rates = Object.fromEntries(Object.keys(states).map((name) => [name, []]));
  const counts = new Set();
  for (let round = 0; round < rounds; round++) {
    for (const [name, newState] of Object.entries(states)) {
      const options = { ...newState(), scope: 'host', hostConcurrency: 8 };
      const { pages, seconds } = (await measure('mannerly-worker', { seeds: site.seeds, options })).pages;
      counts.add(pages);
      rates[name].push(pages / seconds);
    }
  }
  site.close();
  assert.equal(counts.size, 1, 'The runs differ in their pages.');
  const [SQLite, PostgreSQL] = [median(rates.SQLite), median(rates.PostgreSQL)].map(Math.round);
  return { SQLite, PostgreSQL, ratio: Number((PostgreSQL / SQLite).toFixed(2)) };
}

export async function run({ rounds }) {
  const { hasPostgres, startPostgres } = await tsImport('../../test/support/postgres.ts', import.meta.url);
  assert(hasPostgres, 'PostgreSQL is missing. On Debian 12: apt-get install postgresql');
  const postgres = await startPostgres();
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const states = {
    SQLite: () => ({ state: join(folder, randomUUID()) }),
    PostgreSQL: () => ({ state: postgres.url, name: randomUUID() }),
  };
  try {
    console.table({
      'pages a second, the manuals': await pagesASecond(await serveManuals(), states, rounds),
      'pages a second, 10 hosts of 5,000 at 2 KB': await pagesASecond(
        await serveGenerated({ hosts: 10, pages: 5000 }),
        states,
        rounds,
      ),
    });
    const shares = [];
    for (let round = 0; round < rounds; round++) {
      shares.push(
        await politeShare({ hosts: 1000, pages: 25, crawlDelay: 1, workers: 3, options: states.PostgreSQL() }),
      );
    }
    console.log('Three workers, 1,000 hosts of 25 pages, Crawl-delay 1, by round:');
    console.table(shares);
  } finally {
    await postgres.remove();
    rmSync(folder, { recursive: true });
  }
}
