import { compare } from '../compare.js';
import { serveGenerated } from '../sites.js';

export const description =
  "createFetch() with no delay against Node's fetch: 20,000 pages of 2 KB, 8 at a time, then 1,000 one by one";

export async function run({ rounds }) {
  for (const job of [{ count: 20_000 }, { count: 1000, concurrency: 1 }]) {
    const contenders = { createFetch: { crawler: 'fetch', ...job, polite: true }, fetch: { crawler: 'fetch', ...job } };
    await compare({
      site: await serveGenerated({ pages: job.count }),
      contenders,
      ratios: [['createFetch', 'fetch']],
      rounds,
    });
  }
}
