import { compare } from '../compare.js';
import { serveGenerated, serveManuals } from '../sites.js';

export const description = 'a link crawl to a file, with and without a state: the manuals, then 50,000 pages of 2 KB';

export async function run({ rounds }) {
  const contenders = {
    'with state': { crawler: 'mannerly-file', withState: true },
    without: { crawler: 'mannerly-file' },
  };
  for (const serve of [serveManuals, () => serveGenerated({ pages: 50_000 })]) {
    await compare({ site: await serve(), contenders, ratios: [['with state', 'without']], rounds });
  }
}
