import { compare } from '../compare.js';
import { serveManuals } from '../sites.js';

export const description = 'three selectors on each page of the Python and PostgreSQL manuals';

export async function run({ rounds }) {
  const contenders = {
    parse5: { crawler: 'mannerly-routes', parser: 'parse5' },
    htmlparser2: { crawler: 'mannerly-routes', parser: 'htmlparser2' },
    crawlee: { crawler: 'crawlee', scrapes: true },
  };
  const ratios = ['parse5', 'htmlparser2'].map((name) => [name, 'crawlee']);
  await compare({ site: await serveManuals(), contenders, ratios, rounds });
}
