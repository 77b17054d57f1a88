import { measure } from '../measure.js';
import { start } from '../sites.js';

const HEAP_MIB = 256;
/** The sizes are a usual one, ten times that, and one past the limit. */
const CASES = {
  'robots.txt, 100 checks': { work: 'check', sizes: [1500, 15_000, 500_000] },
  'robots.txt, lint': { work: 'lint', sizes: [1500, 15_000, 500_000] },
  'robots.txt, diff': { work: 'diff', sizes: [1500, 15_000, 500_000] },
  'sitemap URLs': { work: 'map', served: 'sitemap', sizes: [5000, 50_000, 1_500_000] },
  'HTML depth, selector': { work: 'select', served: 'nested', sizes: [100, 1000, 50_000] },
  'HTML depth, read()': { work: 'read', served: 'nested', sizes: [100, 1000, 50_000] },
  'links, 10 pages crawled': { work: 'crawl', served: 'links', sizes: [100_000, 1_000_000, 2_000_000] },
  'dripped bytes, 5 s allowed': { work: 'wait', served: 'drip', sizes: [200, 2000, 1_000_000] },
  'PDF pages': { work: 'read', served: 'pdf', sizes: [100, 1000, 20_000] },
};

export const description = `hard inputs at a usual size, at ten times that and past the limit, in a heap of ${HEAP_MIB} MiB`;

async function measureAt(size, { work, served }) {
  const site = served && (await start('limits', [served, size]));
  try {
    const job = { work, size, home: site?.urls };
    const { pages: cost, peakMiB } = await measure('mannerly-limits', job, [`--max-old-space-size=${HEAP_MIB}`]);
    const { outcome, cpuMs, wallMs } = cost;
    return { outcome, 'CPU ms': Math.round(cpuMs), 'wall ms': Math.round(wallMs), 'peak MiB': Math.round(peakMiB) };
  } catch (error) {
    process.exitCode = 1;
    return { outcome: error.message };
  } finally {
    site?.server.disconnect();
  }
}

export async function run() {
  const table = {};
  for (const [name, each] of Object.entries(CASES)) {
    for (const size of each.sizes) table[`${name}: ${size}`] = await measureAt(size, each);
  }
  console.table(table);
}
