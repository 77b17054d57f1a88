import { compareLinkCrawls } from '../compare.js';
import { serveManuals } from '../sites.js';

export const description = 'links and titles of the Python and PostgreSQL manuals';

export async function run({ rounds }) {
  await compareLinkCrawls(await serveManuals(), rounds);
}
