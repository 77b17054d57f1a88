import { parseSitemap } from '@crawlee/utils';

export async function run({ home }) {
  const urls = [];
  for await (const entry of parseSitemap([{ type: 'url', url: `${home}sitemap-0.xml` }])) urls.push(entry);
  return urls.map(({ loc, lastmod }) => `${loc} ${lastmod.toISOString()}`).join('\n');
}
