import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crawlStatus } from '../../dist/index.js';
import { measure } from '../measure.js';
import { serveGenerated } from '../sites.js';

const PAGES = 10_000;
const LINKS_PER_PAGE = 1000;

export const description = 'a state whose frontier grows to 10 million URLs, and is then resumed (one round)';

export async function run() {
  const site = await serveGenerated({ hosts: 10, pages: 1 });
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const job = { seeds: site.seeds, state: join(folder, 'crawl.db') };
  try {
    const filled = await measure('mannerly-frontier', { ...job, maxPages: PAGES, linksPerPage: LINKS_PER_PAGE });
    const resumed = await measure('mannerly-frontier', { ...job, maxPages: PAGES + 100, linksPerPage: 0 });
    const { queued } = await crawlStatus({ state: job.state });
    console.table({
      'URLs queued': queued,
      'URLs stored a second': Math.round(queued / filled.wallSeconds),
      'bytes a URL': Math.round(statSync(job.state).size / queued),
      'peak MiB, filling': Math.round(filled.peakMiB),
      'peak MiB, resumed': Math.round(resumed.peakMiB),
      'seconds from start to the first page': Number((resumed.pages[0].sinceStartMs / 1000).toFixed(2)),
    });
  } finally {
    site.close();
    rmSync(folder, { recursive: true });
  }
}
