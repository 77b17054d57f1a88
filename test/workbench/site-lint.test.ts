import { gzipSync } from 'node:zlib';
import { fetchRobots, lintSite } from 'mannerly/workbench';
import { describe, expect, it } from 'vitest';
import { privateCa } from '../support/certificates.js';
import { serveProxy } from '../support/proxy.js';
import { html, links, numbered, onLoopback, redirect, robots, serve, status, text } from '../support/site.js';

const rules = (...lines) => robots('User-agent: *', 'User-agent: AdsBot-Google', ...lines);
const sitemap = (...urls) => text(`<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`);
const index = (...urls) =>
  text(`<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`);
const mapped = (origin, ...lines) => rules(...lines, `Sitemap: ${origin}/map.xml`);
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const hostOf = ({ headers }) => headers.host.replace(/:\d+/, '');
const byHost = (replies) => (hit) => replies[hostOf(hit)];
const NOINDEX = html('<meta name="robots" content="noindex">');
const SOUND = rules('Disallow: /cart/');

async function codesFor(routes, options = () => ({})) {
  const site = await serve((origin) => ({ '/robots.txt': SOUND, '/': links(), ...routes(origin) }));
  return codesOf(await lintSite(site.url, { ...onLoopback, ...options(site.origin) }));
}

describe.each([
  ['server-error', () => ({ '/robots.txt': status(503) }), () => ({ '/robots.txt': status(404) })],
  ['server-error', () => ({ '/robots.txt': status(429) }), () => ({ '/': status(503) })],
  ['access-denied', () => ({ '/robots.txt': status(401) }), () => ({ '/': status(401) })],
  ['access-denied', () => ({ '/robots.txt': status(403) }), () => ({ '/robots.txt': status(410) })],
  ['odd-status', () => ({ '/robots.txt': status(406) }), () => ({ '/robots.txt': status(204) })],
  ['no-file', () => ({ '/robots.txt': status(404) }), () => ({ '/robots.txt': text('') })],
  [
    'unreachable',
    () => ({ '/robots.txt': ({ request }) => void request.socket.destroy() }),
    () => ({ '/': ({ request }) => void request.socket.destroy() }),
  ],
  [
    'endless-redirect',
    () => ({ '/robots.txt': redirect('/robots.txt') }),
    () => ({ '/robots.txt': redirect('/a'), '/a': redirect('/b'), '/b': SOUND }),
  ],
  [
    'stray-redirect',
    () => ({ '/robots.txt': redirect('/') }),
    () => ({ '/robots.txt': redirect('/seo/rules'), '/seo/rules': html('User-agent: *\nDisallow: /cart/') }),
  ],
  ['misplaced-file', () => ({ '/robots.txt': status(404), '/Robots.txt': SOUND }), () => ({ '/Robots.txt': SOUND })],
  [
    'misplaced-file',
    () => ({ '/robots.txt': status(404), '/': links('/blog/a'), '/blog/robots.txt': SOUND }),
    () => ({ '/robots.txt': status(404), '/': links('/blog/a'), '*': html('<pre>\nUser-agent: *\nDisallow: /') }),
  ],
  [
    'sitemap-fails',
    (origin) => ({ '/robots.txt': mapped(origin) }),
    (origin) => ({
      '/robots.txt': mapped(origin),
      '/map.xml': redirect('/map.gz'),
      '/map.gz': { body: gzipSync(sitemap(origin).body) },
    }),
  ],
  [
    'sitemap-fails',
    (origin) => ({ '/robots.txt': mapped(origin), '/map.xml': index(`${origin}/`), '/': html('<html><p>Hello') }),
    (origin) => ({ '/robots.txt': mapped(origin), '/map.xml': index(`${origin}/b`), '/b': sitemap(origin) }),
  ],
  [
    'sitemap-blocked',
    (origin) => ({ '/robots.txt': mapped(origin, 'Disallow: /*.xml$') }),
    (origin) => ({ '/robots.txt': mapped(origin, 'Disallow: /*.xml$', 'Allow: /map.xml$'), '/map.xml': sitemap() }),
  ],
  [
    'sitemap-lists-blocked',
    (origin) => ({ '/robots.txt': mapped(origin, 'Disallow: /cart/'), '/map.xml': sitemap(`${origin}/cart/1`) }),
    (origin) => ({
      '/robots.txt': mapped(origin, 'Disallow: /cart/', 'User-agent: Yandex', 'Disallow: /'),
      '/map.xml': sitemap(`${origin}/carts`, 'http://other.test/cart/1'),
    }),
  ],
  [
    'used-resource-blocked',
    () => ({ '/': html('<base href="/cart/"><link rel="Stylesheet" href="a.css">') }),
    () => ({ '/': html('<link rel="icon" href="/cart/a.ico"><script src="//other.test/cart/a.js"></script>') }),
  ],
  [
    'used-resource-blocked',
    () => ({ '/': links('/a'), '/a': html('<script src="/cart/a.js"></script>') }),
    () => ({
      '/robots.txt': robots('User-agent: Googlebot', 'Disallow: /a'),
      '/': links('/a'),
      '/a': html('<script src="/a.js"></script>'),
    }),
  ],
  ['used-image-blocked', () => ({ '/': html('<img src="/cart/a.png">') }), () => ({ '/': html('<img src="/a.png">') })],
  [
    'case-mismatch',
    () => ({ '/': links('/Cart/1') }),
    () => ({ '/robots.txt': rules('Disallow: /cart/', 'Allow: /Cart/'), '/': links('/Cart/1', '/cart/1', '/Carts') }),
  ],
  [
    'case-mismatch',
    () => ({ '/robots.txt': rules('Disallow: /Search'), '/': links('/search?q=1') }),
    () => ({ '/robots.txt': rules('Disallow: /Search', 'Disallow: /search'), '/': links('/search?q=1') }),
  ],
  [
    'case-mismatch',
    () => ({ '/robots.txt': rules('Disallow: /cart/', 'Allow: /cart/Help'), '/': links('/cart/help') }),
    () => ({ '/robots.txt': rules('Disallow: /cart/', 'Allow: /cart/Help'), '/': links('/cart/Help', '/cart/1') }),
  ],
  ['not-checked', () => ({ '/robots.txt': rules('Disallow: /') }), () => ({ '/': links('/cart/1') })],
])('%s (%#)', (code, mistake, nearMiss) => {
  it('is found', async () => expect(await codesFor(mistake)).toContain(code));
  it('is not found in a near miss', async () => expect(await codesFor(nearMiss)).not.toContain(code));
});

describe('hidden-noindex', () => {
  const supplied = (origin) => ({ robots: { [origin]: '' }, maxPages: 1 });

  it('is found when the owner supplies the rules, even past the page limit', async () => {
    expect(await codesFor(() => ({ '/': links('/cart/1'), '/cart/1': NOINDEX }), supplied)).toEqual(['hidden-noindex']);
  });

  it('is quiet for an open page with noindex, and a blocked one without', async () => {
    const routes = () => ({ '/': links('/a', '/cart/1'), '/a': NOINDEX, '/cart/1': links() });
    expect(await codesFor(routes, (origin) => ({ robots: { [origin]: '' } }))).toEqual([]);
  });
});

describe('twins', () => {
  it.each([
    [['twin-differs'], rules('Disallow: /other/'), links()],
    [['twin-missing'], status(404), links()],
    [[], robots('# The same rules', 'user-agent: *', 'disallow: /cart/', 'Sitemap: http://www.a.test/m'), links()],
    [[], status(404), 'redirect'],
    [[], status(404), status(404)],
  ])('www gives %j (%#)', async (codes, file, home) => {
    const site = await serve();
    site.routes['/robots.txt'] = byHost({ 'a.test': SOUND, 'www.a.test': file });
    site.routes['/'] = byHost({
      'a.test': links(),
      'www.a.test': home === 'redirect' ? redirect(site.at('a.test')) : home,
    });
    expect(codesOf(await lintSite(site.at('a.test'), onLoopback))).toEqual(codes);
  });

  it.each([
    [['twin-differs', 'twin-differs'], rules('Disallow: /')],
    [[], redirect('https://a.test/robots.txt', 301)],
  ])('http gives %j, and is sent no password', async (codes, file) => {
    const { ca, https } = privateCa();
    const secure = await serve({ '/robots.txt': SOUND, '/': links() }, https);
    const plain = await serve({ '/robots.txt': file });
    const proxy = await serveProxy({ ports: { 443: secure.port, 80: plain.port } });
    const hosts = { 'a.test': { headers: { cookie: 'key=1' } } };
    const result = await lintSite('https://me:secret@a.test', { ...onLoopback, ca, hosts, proxy: proxy.url });
    expect(codesOf(result)).toEqual(codes);
    expect(plain.hits.map(({ headers }) => headers.authorization ?? headers.cookie)).toEqual([undefined, undefined]);
  });
});

describe('conduct', () => {
  it('asks once for robots.txt, obeys it, keeps its gap for every probe and stops at the page limit', async () => {
    const site = await serve((origin) => ({
      '/robots.txt': rules('Disallow: /cart/', 'Crawl-delay: 0.1', `Sitemap: ${origin}/map.xml`),
      '/map.xml': sitemap(),
      '/cart/1': NOINDEX,
      '*': links('/cart/1', ...numbered(9)),
    }));
    const { pages } = await lintSite(site.url, { ...onLoopback, maxPages: 3, userAgent: 'OwnerBot/1' });
    expect(pages).toBe(3);
    expect(site.hits.map(({ path }) => path)).toEqual(['/robots.txt', '/map.xml', '/', '/p0', '/p1']);
    expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(99);
    expect(new Set(site.hits.map(({ headers }) => headers['user-agent']))).toEqual(new Set(['OwnerBot/1']));
  });

  it('obeys the live file while it judges a draft', async () => {
    const site = await serve({ '/robots.txt': SOUND, '/': html('<a href="/cart/1">x</a><script src="/js/a.js">') });
    const { findings } = await lintSite(site.url, { ...onLoopback, draft: 'User-agent: *\nDisallow: /js/' });
    expect(findings).toContainEqual(
      expect.objectContaining({ code: 'used-resource-blocked', line: 2, urls: [`${site.url}js/a.js`] }),
    );
    expect(site.paths).toEqual(['/']);
  });

  it('asks a failing site nothing more', async () => {
    const site = await serve({ '/robots.txt': status(503) });
    await lintSite(site.url, onLoopback);
    expect(site.hits).toHaveLength(1);
  });

  it('works behind a password, which a redirect does not carry away', async () => {
    const elsewhere = await serve({ '/robots.txt': SOUND });
    const guarded = (reply) => (hit) =>
      hit.headers.authorization === `Basic ${btoa('me:p@ss')}` ? reply : status(401);
    const site = await serve({ '/robots.txt': guarded(redirect(`${elsewhere.url}robots.txt`)), '/': guarded(links()) });
    const result = await lintSite(site.url.replace('//', '//me:p%40ss@'), onLoopback);
    expect(result).toMatchObject({ pages: 1, findings: [] });
    expect(elsewhere.hits.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  it('meets the address guard at each hop', async () => {
    const inner = await serve({ '/robots.txt': SOUND });
    const site = await serve({ '/robots.txt': redirect(`${inner.url}robots.txt`) });
    const { fetch, file } = await fetchRobots(site.url, { allowPrivate: [site.origin] });
    expect(fetch).toMatchObject({ status: 0, error: { code: 'ERR_ADDRESS_REFUSED' }, redirects: [{ status: 302 }] });
    expect([file, inner.hits]).toEqual([undefined, []]);
  });

  it.each([
    [{ 'content-length': 600_000 }, { bytes: 600_000 }],
    [{}, { bytes: 512_001, longer: true }],
  ])('tells the size of a file past the limit (%j)', async (headers, size) => {
    const site = await serve({ '/robots.txt': text('#'.repeat(600_000), headers) });
    expect((await fetchRobots(site.url, onLoopback)).fetch).toMatchObject(size);
  });
});
