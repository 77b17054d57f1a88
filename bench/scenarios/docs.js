import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { measure, median } from '../measure.js';

const CONCURRENCY = 8;
const SITES = { 'python3.11-doc': '127.0.0.1', 'postgresql-doc-15': '127.0.0.2' };

export const description = `links and titles of ${Object.keys(SITES).join(' and ')}, ${CONCURRENCY} requests at a time`;

async function serve([name, address]) {
  const folder = `/usr/share/doc/${name}/html`;
  assert(existsSync(folder), `${folder} is missing. On Debian 12: apt-get install ${name}`);
  const server = fork(new URL('../file-server.js', import.meta.url), [folder, address]);
  const [url] = await once(server, 'message');
  return { seed: `${url}index.html`, close: () => server.disconnect() };
}

/** Fails with the pages, by URL and title, that the runs did not each find exactly once. */
function assertSamePages(runs) {
  const finders = new Map();
  for (const { crawler, pages } of runs) {
    for (const { url, title = '' } of pages) {
      // Crawlee keeps the fragment of the first link that it saw.
      const page = `${url.split('#')[0]} ${title.replace(/\s+/g, ' ').trim()}`;
      finders.set(page, [...(finders.get(page) ?? []), crawler]);
    }
  }
  const everyRun = String(runs.map(({ crawler }) => crawler));
  const odd = [...finders].filter(([, crawlers]) => String(crawlers) !== everyRun);
  assert(odd.length === 0, `The runs differ:\n${odd.map(([page, by]) => `${page}: found by ${by}`).join('\n')}`);
}

function summarise(runs) {
  const middle = (key) => median(runs.map((each) => each[key]));
  const pages = runs[0].pages.length;
  return {
    pages,
    'CPU s': Number(middle('cpuSeconds').toFixed(2)),
    'pages per CPU s': Math.round(pages / middle('cpuSeconds')),
    'peak MiB': Math.round(middle('peakMiB')),
    'wall s': Number(middle('wallSeconds').toFixed(2)),
  };
}

export async function run({ rounds }) {
  const sites = await Promise.all(Object.entries(SITES).map(serve));
  const job = { seeds: sites.map(({ seed }) => seed), concurrency: CONCURRENCY };
  const runs = { mannerly: [], crawlee: [] };
  // Taking turns spreads the machine's other load over both sides.
  for (let round = 0; round < rounds; round++) {
    for (const [crawler, results] of Object.entries(runs)) results.push(await measure(crawler, job));
  }
  for (const site of sites) site.close();

  assertSamePages(Object.values(runs).flat());
  assert(runs.mannerly[0].pages.length > job.seeds.length, 'No link was followed.');

  const [mannerly, crawlee] = [runs.mannerly, runs.crawlee].map(summarise);
  const ratio = (key) => (mannerly[key] / crawlee[key]).toFixed(2);
  console.table({ mannerly, crawlee });
  console.log(`Medians of ${rounds}. Every run found the same URLs and titles.`);
  console.log(`mannerly / crawlee: pages per CPU second ${ratio('pages per CPU s')}, peak memory ${ratio('peak MiB')}`);
}
