import assert from 'node:assert/strict';
import { measure, median } from './measure.js';

const CONCURRENCY = 8;

/** Fails with the results that the runs did not each give exactly once. */
function assertSamePages(runs) {
  const finders = new Map();
  for (const { name, pages } of runs) {
    for (const { url, ...fields } of pages) {
      // Crawlee keeps the fragment of the first link that it saw.
      const page = [url.split('#')[0], ...Object.values(fields)].join(' ').replace(/\s+/g, ' ').trim();
      finders.set(page, [...(finders.get(page) ?? []), name]);
    }
  }
  const everyRun = String(runs.map(({ name }) => name));
  const odd = [...finders].filter(([, names]) => String(names) !== everyRun);
  const examples = odd.slice(0, 10).map(([page, names]) => `${page}: found by ${names}`);
  assert(odd.length === 0, `The runs differ on ${odd.length} pages:\n${examples.join('\n')}`);
}

function summarise(runs) {
  const middle = (read) => median(runs.map(read));
  return {
    pages: middle((run) => run.pages.length),
    'CPU s': Number(middle((run) => run.cpuSeconds).toFixed(2)),
    'pages per CPU s': Math.round(middle((run) => run.pages.length / run.cpuSeconds)),
    'peak MiB': Math.round(middle((run) => run.peakMiB)),
    'wall s': Number(middle((run) => run.wallSeconds).toFixed(2)),
  };
}

/**
 * Runs each contender, `{ crawler, ...its job }`, on the site, and prints the ratio of each pair of names in `ratios`.
 * One marked `mayMissPages` is credited with the pages that it got; all others must give the same results.
 */
export async function compare({ site, contenders, ratios, rounds }) {
  const runs = [];
  try {
    // Taking turns spreads the machine's other load over all of them.
    for (let round = 0; round < rounds; round++) {
      for (const [name, { crawler, ...job }] of Object.entries(contenders)) {
        runs.push({ name, ...(await measure(crawler, { seeds: site.seeds, concurrency: CONCURRENCY, ...job })) });
      }
    }
  } finally {
    site.close();
  }
  assertSamePages(runs.filter(({ name }) => !contenders[name].mayMissPages));
  assert(runs[0].pages.length > site.seeds.length, 'No link was followed.');

  const named = (name) => [name, summarise(runs.filter((run) => run.name === name))];
  const table = Object.fromEntries(Object.keys(contenders).map(named));
  console.table(table);
  for (const [one, other] of ratios) {
    const ratio = (key) => `${key} ${(table[one][key] / table[other][key]).toFixed(2)}`;
    console.log(`${one} / ${other}: ${ratio('pages per CPU s')}, ${ratio('peak MiB')}`);
  }
}

export function compareLinkCrawls(site, rounds) {
  const contenders = {
    mannerly: { crawler: 'mannerly' },
    crawlee: { crawler: 'crawlee' },
    'spider-rs': { crawler: 'spider', mayMissPages: true },
  };
  return compare({ site, contenders, ratios: ['crawlee', 'spider-rs'].map((peer) => ['mannerly', peer]), rounds });
}
