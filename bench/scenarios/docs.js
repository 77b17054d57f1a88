import { compare } from '../compare.js';
import { serveManuals } from '../sites.js';

export const description = 'links and titles of the Python and PostgreSQL manuals';

export async function run({ rounds }) {
  const contenders = { mannerly: { crawler: 'mannerly' }, crawlee: { crawler: 'crawlee' } };
  await compare({ site: await serveManuals(), contenders, ratios: [['mannerly', 'crawlee']], rounds });
}
