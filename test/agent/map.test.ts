import { createFetch } from 'mannerly';
import { map } from 'mannerly/agent';
import { expect, it } from 'vitest';
import { html, links, numbered, onLoopback, redirect, robots, serve, status, text } from '../support/site.js';
import { sitemap, sitemapIndex } from './pages.js';

const survey = (url, options = {}) => map(url, { fetch: createFetch(onLoopback), ...options });
const pathsIn = ({ urls }) => urls.map(({ url }) => new URL(url).pathname);

const listedSite = () =>
  serve((origin) => ({
    '/robots.txt': robots('User-agent: *', 'Disallow: /closed', 'Sitemap: /index.xml'),
    '/llms.txt': text(
      '# Site\n\n## Docs\n- [Intro [new]](/docs/intro): start\n* [Tea](/docs/Tea_(drink))\n- [Far](https://far.example/)',
    ),
    '/index.xml': sitemapIndex(`${origin}/a.xml`, `${origin}/index.xml`, `${origin}/lost.xml`),
    '/a.xml': sitemap(`${origin}/docs/intro`, `${origin}/blog/one`, `${origin}/closed/two`, 'https://far.example/'),
  }));

it('joins llms.txt and sitemaps, within scope and rules, and fetches no page', async () => {
  const site = await listedSite();
  const found = await survey(site.url);
  expect(found.urls).toEqual([
    { url: `${site.url}docs/intro`, source: 'llms.txt', title: 'Intro [new]', lastmod: '2024-05-01T00:00:00.000Z' },
    { url: `${site.url}docs/Tea_(drink)`, source: 'llms.txt', title: 'Tea' },
    { url: `${site.url}blog/one`, source: 'sitemap', lastmod: '2024-05-01T00:00:00.000Z' },
  ]);
  expect(found).toMatchObject({ cutBy: undefined, warnings: [{ url: `${site.url}lost.xml`, code: 'ERR_STATUS' }] });
  expect(site.paths).toEqual(['/llms.txt', '/index.xml', '/a.xml', '/lost.xml']);
});

it.each([
  ['blog/', {}, ['/blog/one'], undefined],
  ['blog/', { scope: 'host', exclude: [/Tea/] }, ['/docs/intro', '/blog/one'], undefined],
  ['', { include: ['/blog/'] }, ['/blog/one'], undefined],
  ['', { include: ['nothing'] }, [], undefined],
  ['', { limit: 1 }, ['/docs/intro'], 'limit'],
  ['', { maxPages: 1 }, ['/docs/intro', '/docs/Tea_(drink)'], 'maxPages'],
])('/%s with %o', async (path, options, paths, cutBy) => {
  const site = await listedSite();
  const found = await survey(site.url + path, options);
  expect([pathsIn(found), found.cutBy]).toEqual([paths, cutBy]);
});

it('falls back on links, and leaves out those it knows to be broken, moved or closed', async () => {
  const site = await serve({
    '/robots.txt': robots('User-agent: *', 'Disallow: /closed'),
    '/llms.txt': html('- [Not a list](/soft-404)'),
    '/': links('/a', '/broken', '/moved', '/closed', 'https://far.example/'),
    '/a': links('/broken', '/?utm_source=a'),
    '/moved': redirect('/b'),
    '/b': html('<meta name="robots" content="nofollow"><a href="/unwanted">x</a>'),
  });
  expect(pathsIn(await survey(site.url)).sort()).toEqual(['/', '/a', '/b']);
});

it('lists more links than it fetches', async () => {
  const site = await serve({ '/llms.txt': status(404), '*': links(...numbered(30)) });
  const found = await survey(site.url, { maxPages: 2 });
  expect([found.urls.length, found.cutBy, site.paths.length]).toEqual([31, 'maxPages', 3]);
});

it('reads the lists of the site that the URL redirects to, and takes no header there', async () => {
  const moved = await listedSite();
  const site = await serve({ '/': redirect(`${moved.url}docs/intro`) });
  moved.routes['/docs/intro'] = links();
  expect(pathsIn(await survey(site.url, { headers: { 'x-key': 'secret' } }))).toContain('/blog/one');
  expect(site.pageHits.map(({ headers }) => headers['x-key'])).toEqual(['secret', 'secret']);
  expect(moved.hits.filter(({ headers }) => headers['x-key'])).toEqual([]);
});

it.each([
  [{ '/robots.txt': robots('User-agent: *', 'Disallow: /') }, { code: 'ERR_ROBOTS_DISALLOWED', rule: { line: 2 } }],
  [{}, { code: 'ERR_STATUS', status: 404 }],
])('says why there is nothing to list', async (routes, error) => {
  await expect(survey((await serve(routes)).url)).rejects.toMatchObject(error);
});

it('does not follow a sitemap to a private address', async () => {
  const inner = await serve();
  const site = await serve({ '/robots.txt': robots(`Sitemap: ${inner.url}sitemap.xml`), '/': links() });
  const { warnings } = await map(site.url, { allowPrivate: [site.origin], delayMs: 0 });
  expect([warnings.map(({ code }) => code), inner.hits]).toEqual([['ERR_ADDRESS_REFUSED'], []]);
});

it('gives what it has at the time limit, and throws an abort', async () => {
  const site = await serve({ '/': links('/stalls'), '/stalls': () => {} });
  const found = await survey(site.url, { timeLimitMs: 1500 });
  expect([pathsIn(found), found.cutBy]).toEqual([['/', '/stalls'], 'timeLimitMs']);
  await expect(survey(site.url, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({ name: 'TimeoutError' });
});
