import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { measure, median } from '../measure.js';

const folder = process.env.ROBOTS_FILES ?? fileURLToPath(new URL('../../../shared/data/robots/files', import.meta.url));
const WORKLOADS = {
  'parse, 20 checks a file': { urlsPerFile: 20 },
  'parse, 1 check a file': { urlsPerFile: 1 },
  '200 checks on each of the 5 largest': { urlsPerFile: 200, largest: 5, parsedBefore: true },
};
/** mannerly also obeys typos and paths that lack their slash, so a few verdicts differ. */
const LEAST_AGREEMENT = 0.95;

export const description = 'CPU time to parse and check real robots.txt files, against robots-parser';

async function compareOn(workload, rounds) {
  const runs = { mannerly: [], 'robots-parser': [] };
  for (let round = 0; round < rounds; round++) {
    for (const [parser, own] of Object.entries(runs)) {
      own.push((await measure('robots', { parser, folder, ...workload })).pages);
    }
  }
  const [ours, theirs] = Object.values(runs).map((own) => ({ ...own[0], ms: median(own.map(({ ms }) => ms)) }));
  const same = ours.verdicts.filter((verdict, n) => verdict === theirs.verdicts[n]).length;
  assert(same >= ours.verdicts.length * LEAST_AGREEMENT, `Only ${same} of ${ours.verdicts.length} verdicts agree.`);
  return {
    checks: ours.verdicts.length,
    'same verdict': same,
    'mannerly ms': Number(ours.ms.toFixed(2)),
    'robots-parser ms': Number(theirs.ms.toFixed(2)),
    ratio: Number((theirs.ms / ours.ms).toFixed(1)),
  };
}

export async function run({ rounds }) {
  if (!existsSync(folder)) {
    console.log(`Not run: ${folder} is missing. Set ROBOTS_FILES to a folder of robots.txt files.`);
    return;
  }
  const table = {};
  for (const [name, workload] of Object.entries(WORKLOADS)) table[name] = await compareOn(workload, rounds);
  console.table(table);
}
