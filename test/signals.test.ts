import { createCrawler, createFetch, ReservedError } from 'mannerly';
import { describe, expect, it, onTestFinished } from 'vitest';
import { collect } from './support/collect.js';
import { html, links, numbered, onLoopback, redirect, robots, scratch, serve, status, text } from './support/site.js';

const TDMREP = '/.well-known/tdmrep.json';
const saying = (...lines) => ({ '/robots.txt': robots('User-agent: *', ...lines) });
const tdmrep = (...entries) => ({
  [TDMREP]: text(
    `\ufeff${JSON.stringify(entries.map(([location, value]) => ({ location, 'tdm-reservation': value })))}`,
  ),
});
const meta = (value) => `<META name=TDM-Reservation content="${value}">`;
const page = (body, headers) => ({ '/a': html(body, headers) });

function fetchFor(purpose, options) {
  const fetch = createFetch({ ...onLoopback, purpose, ...options });
  onTestFinished(() => fetch.close());
  return fetch;
}

describe.each([
  ['search', 'content-signal', 'robots.txt', saying('Content-Signal: search=no'), []],
  ['ai-input', 'content-signal', 'robots.txt', saying('Content-Signal: /a ai-input=no'), []],
  ['ai-train', 'content-usage', 'robots.txt', saying('Content-Usage: train-ai=n'), []],
  ['ai-input', 'content-signal', 'header', page('x', { 'content-signal': 'ai-input=no' }), ['/a']],
  [
    'search',
    'content-usage',
    'header',
    { ...saying('Content-Usage: search=y'), ...page('x', { 'content-usage': 'search=n' }) },
    ['/a'],
  ],
  ['ai-train', 'tdmrep', 'tdmrep.json', tdmrep(['/', 1], ['/a', 0]), [TDMREP]],
  ['ai-train', 'tdmrep', 'header', { ...tdmrep(['/', 0]), ...page('x', { 'tdm-reservation': '1' }) }, [TDMREP, '/a']],
  ['ai-train', 'tdmrep', 'meta', page(meta(1), { 'tdm-reservation': '0' }), [TDMREP, '/a']],
])('%s reserved by %s in %s', (purpose, scheme, source, routes, requested) => {
  const start = () => serve({ ...page('x'), ...routes });
  const statement = { scheme, source };

  it('is a skip in a crawl', async () => {
    const site = await start();
    const { pages, skips } = await collect(`${site.url}a`, { purpose });
    expect(pages).toEqual([]);
    expect(skips).toMatchObject([{ reason: 'reserved', statement, message: expect.stringContaining(purpose) }]);
    expect(site.paths).toEqual(requested);
  });

  it('is an error for a fetch', async () => {
    const site = await start();
    const error = await fetchFor(purpose)(`${site.url}a`).catch((error) => error);
    expect(error).toBeInstanceOf(ReservedError);
    expect(error).toMatchObject({ code: 'ERR_RESERVED', purpose, scheme, statement });
    expect(error.message).toContain(error.statement.text);
  });

  it('is fetched with no purpose, but not replayed for this one', async () => {
    const site = await start();
    const cache = scratch()();
    expect((await collect(`${site.url}a`, { cache })).paths).toEqual(['/a']);
    expect(site.paths).toEqual(['/a']);
    expect(await collect(`${site.url}a`, { cache, purpose })).toMatchObject({ pages: [], skips: [{ statement }] });
    expect(site.paths.filter((path) => path === '/a')).toHaveLength(1);
  });
});

it.each([
  ['another use', 'search', saying('Content-Signal: ai-train=no')],
  ['mining', 'ai-input', page(meta(1), { 'tdm-reservation': '1' })],
  ['a later location', 'ai-train', tdmrep(['/a$', 0], ['/', 1])],
  ['an unset value', 'ai-train', tdmrep(['/', true])],
  ['a header that the meta tag overrules', 'ai-train', page(meta(0), { 'tdm-reservation': '1' })],
  ['a tag in a comment', 'ai-train', page(`<!-- ${meta(1)} -->`)],
  ['HTML in place of tdmrep.json', 'ai-train', { [TDMREP]: html('<p>Not found') }],
  ['a tdmrep.json that is disallowed', 'ai-train', { ...saying('Disallow: /.well-known'), ...tdmrep(['/', 1]) }],
  ['a redirect', 'search', { '/a': redirect('/b', 302, { 'content-signal': 'search=no' }), '/b': html('x') }],
])('%s does not stop %s', async (_name, purpose, routes) => {
  const site = await serve({ ...page('x'), ...routes });
  const response = await fetchFor(purpose)(`${site.url}a`);
  expect([response.status, (await response.text()).length > 0]).toEqual([200, true]);
});

it('judges where a redirect leads', async () => {
  const site = await serve({ ...saying('Content-Signal: /b search=no'), '/a': redirect('/b') });
  await expect(fetchFor('search')(`${site.url}a`)).rejects.toMatchObject({ statement: { line: 2 } });
  expect(site.paths).toEqual(['/a']);
});

it('reports an error page that is reserved without its body', async () => {
  const site = await serve({ '/': { ...html('secret', { 'content-signal': 'search=no' }), status: 404 } });
  expect((await collect(site.url, { purpose: 'search' })).pages).toMatchObject([{ status: 404, text: '' }]);
});

describe('tdmrep.json', () => {
  it('is fetched once, in its turn', async () => {
    const site = await serve({ '*': html('x'), ...tdmrep(['/', 0]) });
    const fetch = fetchFor('ai-train', { delayMs: 30 });
    await Promise.all(numbered(3).map((path) => fetch(site.origin + path)));
    expect(site.paths).toEqual([TDMREP, ...numbered(3)]);
    expect(Math.min(...site.gaps)).toBeGreaterThan(25);
  });

  it('defers the site while it cannot be read', async () => {
    const site = await serve({ '/': html('x'), [TDMREP]: status(503) });
    const { skips } = await collect(site.url, { purpose: 'ai-train' });
    expect(skips).toMatchObject([{ reason: 'deferred', message: expect.stringContaining(TDMREP) }]);
    expect(site.paths).toEqual([TDMREP, TDMREP, TDMREP]);
  });

  it('is replayed from the cache', async () => {
    const site = await serve({ '/': links('/a'), ...tdmrep(['/a', 1], ['/', 0]) });
    const options = { purpose: 'ai-train', cache: scratch()() };
    await collect(site.url, options);
    const { pages, reasons } = await collect(site.url, options);
    expect([pages[0].signals, reasons]).toEqual([{ tdmReserved: false }, { '/a': 'reserved' }]);
    expect(site.hits.map(({ path }) => path).filter((path) => path !== '/robots.txt')).toEqual([TDMREP, '/']);
  });
});

it('reads a sitemap whatever is reserved', async () => {
  const site = await serve((origin) => ({
    ...saying('Content-Signal: search=no', 'Content-Signal: /a search=yes', `Sitemap: ${origin}/map.txt`),
    '/map.txt': text(`${origin}/a\n${origin}/b`, { 'content-signal': 'search=no' }),
    ...page('x'),
  }));
  const { paths, reasons } = await collect(site.url, { purpose: 'search' });
  expect([paths, reasons]).toEqual([['/a'], { '/': 'reserved', '/b': 'reserved' }]);
});

it('keeps a reserved page from middleware and handlers', async () => {
  const site = await serve({ '/': html(meta(1)) });
  const seen = [];
  const peek = async (_request, next) => {
    const response = await next();
    seen.push(response);
    return response;
  };
  const routes = { default: ({ page }) => void seen.push(page) };
  const crawler = createCrawler({ ...onLoopback, purpose: 'ai-train', middleware: [peek], routes });
  await crawler.run([site.url]);
  expect([site.paths, seen]).toEqual([[TDMREP, '/'], []]);
});

it('gives a crawl on a shared door its own purpose', async () => {
  const site = await serve({ ...saying('Content-Signal: search=no'), '/': html('x') });
  const fetch = fetchFor(undefined);
  const shared = { allowPrivate: undefined, delayMs: undefined, resolver: undefined, fetch };
  expect((await collect(site.url, { ...shared, purpose: 'search' })).reasons).toEqual({ '/': 'reserved' });
  expect((await fetch(site.url)).status).toBe(200);
});

it('does not carry the rows of a state over to another purpose', async () => {
  const site = await serve({ '/': html('x') });
  const state = scratch()('state.db');
  await collect(site.url, { state });
  await expect(collect(site.url, { state, purpose: 'ai-train' })).rejects.toMatchObject({ code: 'ERR_STATE_REFUSED' });
});

it.each([[[]], [[(_request, next) => next()]]])('puts signals and a price in rows, behind %j', async (middleware) => {
  const site = await serve({
    ...saying('Content-Signal: /a search=yes, ai-train=yes'),
    '/': links('/a', '/paid'),
    ...page(`${meta(1)}<meta name="tdm-policy" content="https://example.com/p">`, { 'content-usage': 'train-ai=n' }),
    '/paid': status(402, { 'crawler-price': 'USD 0.02' }),
  });
  const { pages } = await collect(site.url, { middleware });
  expect(JSON.parse(JSON.stringify(pages)).map(({ signals, price }) => ({ signals, price }))).toEqual([
    {},
    { signals: { search: true, aiTrain: false, tdmReserved: true, tdmPolicy: 'https://example.com/p' } },
    { price: 'USD 0.02' },
  ]);
  expect(site.paths).toEqual(['/', '/a', '/paid']);
});
