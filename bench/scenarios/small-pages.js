import { compareLinkCrawls } from '../compare.js';
import { serveGenerated } from '../sites.js';

export const description = 'links and titles of 30,000 pages of 2 KB';

export async function run({ rounds }) {
  await compareLinkCrawls(await serveGenerated({ pages: 30_000 }), rounds);
}
