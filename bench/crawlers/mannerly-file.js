import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCrawler } from '../../dist/index.js';
import { politeness } from './jobs.js';

/** A link crawl into a JSON Lines file, as the command line runs it. */
export async function run(job) {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const out = join(folder, 'pages.jsonl');
  await createCrawler({ ...politeness(job), out, state: job.withState ? join(folder, 'crawl.db') : undefined }).run(
    job.seeds,
  );
  const rows = readFileSync(out, 'utf8').trimEnd().split('\n').map(JSON.parse);
  rmSync(folder, { recursive: true });
  return rows
    .filter((row) => row.status === 200 && row.contentType === 'text/html')
    .map(({ url, title }) => ({ url, title }));
}
