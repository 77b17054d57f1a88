import { expectationsOf, faultsOf } from '../markdown-judge.js';
import { GENERATORS, samplePages } from '../markdown-pages.js';
import { measure, median } from '../measure.js';

const PAGES_PER_GENERATOR = 40;

export const description = 'Markdown from the manuals of five generators, against Readability with Turndown';

const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);
const share = (lost, all) => (all > 0 ? `${(Math.floor(1000 * (1 - lost / all)) / 10).toFixed(1)}% of ${all}` : '');

async function resultsOn(generator, rounds) {
  const job = { generator, count: PAGES_PER_GENERATOR };
  const pages = samplePages(GENERATORS[generator], job.count);
  const runs = { mannerly: [], readability: [] };
  for (let round = 0; round < rounds; round++) {
    for (const [converter, own] of Object.entries(runs))
      own.push((await measure('markdown', { converter, ...job })).pages);
  }
  const expectations = pages.map(({ bytes }) => expectationsOf(String(bytes), GENERATORS[generator]));
  return Object.entries(runs).map(([converter, own]) => ({
    generator,
    converter,
    ms: median(own.map(({ ms }) => ms)),
    pages: expectations.map((expected, n) => ({ expected, faults: faultsOf(own[0].markdowns[n], expected) })),
  }));
}

function summarise(results) {
  const pages = results.flatMap((result) => result.pages);
  const count = (side, kind) => sum(pages, (page) => page[side][kind].length);
  const pagesWithMenus = (side) => pages.filter((page) => page[side].navigation.length > 0).length;
  return {
    pages: pages.length,
    'CPU ms': Math.round(sum(results, ({ ms }) => ms)),
    'code exact': share(count('faults', 'code'), count('expected', 'code')),
    'cells kept': share(count('faults', 'cells'), count('expected', 'cells')),
    'cells in a table': share(count('faults', 'outsideTables'), count('expected', 'cells')),
    'navigation gone': share(pagesWithMenus('faults'), pagesWithMenus('expected')),
  };
}

export async function run({ rounds }) {
  const results = [];
  for (const generator of Object.keys(GENERATORS)) results.push(...(await resultsOn(generator, rounds)));
  const table = {};
  for (const name of [...Object.keys(GENERATORS), 'all']) {
    const chosen = results.filter(({ generator }) => name === 'all' || generator === name);
    const [ours, theirs] = ['mannerly', 'readability'].map((by) =>
      summarise(chosen.filter(({ converter }) => converter === by)),
    );
    table[`${name}, mannerly`] = { ...ours, 'times as fast': Number((theirs['CPU ms'] / ours['CPU ms']).toFixed(1)) };
    table[`${name}, Readability`] = theirs;
  }
  console.table(table);
}
