import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCrawler } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { pathOf } from '../support/collect.js';
import { html, links, numbered, onLoopback, redirect, robots, scratch, serve, status, text } from '../support/site.js';
import { json, never, scrape } from './scrape.js';

const emitPath = ({ page, emit }) => emit(pathOf(page));
const everyPage = { default: (context) => [emitPath(context), context.follow()] };
const fromHome = (follows, routes = {}) => ({
  routes: { default: (context) => context.page.depth === 0 && follows(context), ...routes },
});

it('gives a handler the page in every form', async () => {
  const body = '<h1>Ré</h1><script type="application/ld+json">{"@graph":[{"@type":"Product"}]}</script>';
  const site = await serve({ '/': html(body, { 'x-shop': 'open' }), '/api': json({ stock: 3 }) });
  const { items } = await scrape(site.url, {
    routes: {
      default({ page, emit, follow }) {
        emit([page.$('h1').text(), page.text, page.bytes.length, page.headers['x-shop'], page.jsonLd]);
        follow('/api', { route: 'api' });
      },
      api: async ({ page, emit }) => emit(await page.json()),
    },
  });
  expect(items).toEqual([['Ré', body, Buffer.byteLength(body), 'open', [{ '@type': 'Product' }]], { stock: 3 }]);
});

describe('follow', () => {
  const home = html(`<a class="w-1/2" href="/a">a</a> <p id="more"><a href="b.html">b</a></p>
    <a href="page2">c</a> <a href="p">d</a> <a href="#top">top</a>`);

  it.each([
    ['a selector', () => 'a[href="/a"]', ['/a']],
    ['a selector with an escape', () => '.w-1\\/2', ['/a']],
    ['the links inside a match', () => '#more', ['/b.html']],
    ['a tag that is also a link', () => 'p', ['/b.html']],
    ['a selection', ({ $ }) => $('a').slice(0, 2), ['/a', '/b.html']],
    ['a mapped selection', ({ $ }) => $('#more a').map((_, a) => a.attribs.href), ['/b.html']],
    ['an href with a dot', () => 'b.html', ['/b.html']],
    ['an href that is one word', () => 'page2', ['/page2']],
    ['a query', () => '?page=2', ['/?page=2']],
    ['URLs and requests', ({ url }) => ['x', new URL('y', url), { url: 'z' }, null], ['/x', '/y', '/z']],
    ['a missing attribute', ({ $ }) => $('.next').attr('href'), []],
  ])('takes %s', async (_name, target, paths) => {
    const site = await serve({ '/': home, '*': html('') });
    const { failures } = await scrape(
      site.url,
      fromHome(({ page, follow }) => follow(target(page))),
    );
    expect([site.paths, failures]).toEqual([['/', ...paths], []]);
  });

  it('takes any text on a JSON page for a URL', async () => {
    const site = await serve({ '/': json({ next: 'two.json' }), '*': json({}) });
    await scrape(site.url, { routes: { default: ({ page, follow }) => follow(page.json().next) } });
    expect(site.paths).toEqual(['/', '/two.json']);
  });

  it('puts a higher priority first', async () => {
    const site = await serve({ '*': html('') });
    await scrape(
      site.url,
      fromHome(({ follow }) => follow([-1, 0, 5].map((priority) => ({ url: `/${priority}`, priority })))),
    );
    expect(site.paths).toEqual(['/', '/5', '/0', '/-1']);
  });

  it('gives each request its own data, and keeps the route where the data is replaced', async () => {
    const site = await serve({ '*': html('') });
    const shared = { seen: [] };
    function follows({ follow }) {
      follow(['/a', '/b', { url: '/c', data: { seen: ['own'] } }], { route: 'item', data: shared });
      shared.seen.push('late');
    }
    const item = ({ page, data, emit }) => [data.seen.push(pathOf(page)), emit(data.seen)];
    const { items } = await scrape(site.url, fromHome(follows, { item }));
    expect(items).toEqual([['/a'], ['/b'], ['own', '/c']]);
  });

  it('names a mistyped route, even where nothing matches', async () => {
    const site = await serve({ '/': html('') });
    const { failures } = await scrape(
      site.url,
      fromHome(({ follow }) => follow('a', { route: 'prodcut' })),
    );
    expect(failures[0].message).toContain('no route "prodcut". The routes are: default');
  });

  it.each([
    ['queued', ['/list', ...numbered(80), '/item'], ['item']],
    ['had fetched', ['/item', '/list'], ['sitemap', 'item']],
  ])('gives its route to a URL that a sitemap %s first', async (_name, listed, taken) => {
    const site = await serve((origin) => ({
      '/robots.txt': robots(`Sitemap: ${origin}/map.txt`),
      '/map.txt': text(listed.map((path) => origin + path).join('\n')),
      '/list': links('/item'),
      '*': html(''),
    }));
    const named =
      (name) =>
      ({ page, emit, follow }) => {
        if (pathOf(page) === '/item') emit(name);
        follow('a', { route: 'item' });
      };
    const { items } = await scrape(site.url, { routes: { sitemap: named('sitemap'), item: named('item') } });
    expect(items).toEqual(taken);
  });

  it('reads no sitemap without a route for it', async () => {
    const site = await serve((origin) => ({ '/robots.txt': robots(`Sitemap: ${origin}/map.txt`), '/': links('/a') }));
    await scrape(site.url, { routes: { default: emitPath } });
    expect(site.paths).toEqual(['/']);
  });

  it('keeps to scope and patterns, and spends the page limit on neither skips nor duplicates', async () => {
    const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /closed'), '*': html('') });
    const elsewhere = site.at('other.test', '/?kind=book');
    site.routes['/'] = links(
      elsewhere,
      '/?kind=toy',
      '/closed?kind=book',
      '/a?kind=book',
      '/a?kind=book#2',
      '/b?kind=book',
    );
    const { items, skips } = await scrape(site.url, { routes: everyPage, include: ['kind=book'], maxPages: 3 });
    expect(items).toEqual(['/', '/a?kind=book', '/b?kind=book']);
    expect(skips.map(({ reason }) => reason).sort()).toEqual(['excluded', 'robots', 'scope']);
  });
});

describe('a handler', () => {
  it.each([
    ['throws', () => JSON.parse('{'), 'ERR_HANDLER'],
    ['rejects with no Error', () => Promise.reject(null), 'ERR_HANDLER'],
    ['emits what JSON cannot hold', ({ emit }) => emit(1n), 'ERR_HANDLER'],
    ['overruns', ({ emit, follow }) => sleep(80).then(() => [emit('late'), follow('/late')]), 'ERR_HANDLER_TIMEOUT'],
  ])('that %s costs one page, with all that it followed and emitted', async (_name, fail, code) => {
    const site = await serve({ '/good': { ...html(''), afterMs: 150 }, '*': html('') });
    const bad = (context) => {
      context.emit('early');
      context.follow('/early');
      return fail(context);
    };
    const seeds = [{ url: `${site.url}bad`, route: 'bad' }, `${site.url}good`];
    const { items, failures, summary } = await scrape(seeds, {
      handlerTimeoutMs: 40,
      routes: { bad, default: emitPath },
    });
    expect([items, site.paths]).toEqual([['/good'], ['/bad', '/good']]);
    expect(failures).toMatchObject([{ url: `${site.url}bad`, code }]);
    expect(summary).toMatchObject({ complete: true, pages: 1, failed: 1, items: 1, failures });
  });

  it('is told by its signal that its time is up', async () => {
    const site = await serve({ '/': html('') });
    const signals = [];
    const hang = ({ signal }) => {
      signals.push(signal);
      return never();
    };
    await scrape(site.url, { handlerTimeoutMs: 20, routes: { default: hang } });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  });

  it('is warned of a missing await', async () => {
    const site = await serve({ '/a': html(''), '/b': { ...status(404), afterMs: 80 } });
    const routes = { default: ({ emit }) => void sleep(10).then(() => emit('late')) };
    const { items, warnings } = await scrape([`${site.url}a`, `${site.url}b`], { routes });
    expect([items, warnings]).toMatchObject([[], [{ url: `${site.url}a`, message: expect.stringContaining('await') }]]);
  });

  it('runs beside no more others than handlerConcurrency allows', async () => {
    const site = await serve({ '*': html('') });
    let running = 0;
    async function count({ emit }) {
      emit(++running);
      await sleep(100);
      running--;
    }
    const { items } = await scrape(numbered(7, site.url), { handlerConcurrency: 3, routes: { default: count } });
    expect([items.length, Math.max(...items)]).toEqual([7, 3]);
  });

  it.each([
    [1, { items: [1], failures: [] }, ['/', '/', '/after1']],
    [9, { items: [], failures: [{ message: expect.stringContaining('`retries`') }] }, ['/', '/', '/']],
  ])('that asks for %i retries of 2 ends its request once', async (wanted, result, paths) => {
    const site = await serve({ '*': html('') });
    function handler({ attempts, emit, follow, retry }) {
      emit(attempts);
      follow(`/after${attempts}`);
      if (attempts < wanted) retry();
    }
    expect(await scrape(site.url, { retries: 2, ...fromHome(handler) })).toMatchObject(result);
    expect(site.paths).toEqual(paths);
  });

  it('can stop the crawl, and its own page still counts', async () => {
    const site = await serve({ '*': links('/next') });
    const routes = { default: (context) => [everyPage.default(context), context.stop()] };
    expect(await scrape(site.url, { routes })).toMatchObject({
      items: ['/'],
      summary: { stopped: true, complete: false },
    });
    expect(site.paths).toEqual(['/']);
  });

  it('gets only 2xx and the statuses that its route lists', async () => {
    const site = await serve({ '/': links('/old', '/missing'), '/old': redirect('/gone'), '/gone': status(410) });
    const out = scratch()('items.jsonl');
    const handler = ({ page, emit }) => emit({ from: page.requestedUrl, url: page.url, status: page.status });
    const options = fromHome(({ follow }) => follow('a', { route: 'item' }), { item: { statuses: [410], handler } });
    const { failures } = await scrape(site.url, { ...options, out });
    expect(JSON.parse(readFileSync(out, 'utf8'))).toEqual({
      from: `${site.url}old`,
      url: `${site.url}gone`,
      status: 410,
    });
    expect(failures).toMatchObject([
      { url: `${site.url}missing`, code: 'ERR_STATUS', status: 404, referrer: site.url },
    ]);
  });
});

it('keeps CSV columns aligned, with those first seen in late rows', async () => {
  const site = await serve({ '/': links('/late'), '/late': html('') });
  const out = scratch()('items.csv');
  const handler = ({ page, emit, follow }) => [emit(page.depth ? { c: 3, a: 4 } : { a: 1, b: 'x,y' }), follow()];
  await scrape(site.url, { out, routes: { default: handler } });
  expect(readFileSync(out, 'utf8').trim().split(/\r?\n/)).toEqual(['a,b,c', '1,"x,y",', '4,,3']);
});

describe('a crawler', () => {
  it('gives events, live counters and a summary', async () => {
    const site = await serve({ '/': links('/a', '/missing'), '/a': html('') });
    const crawler = createCrawler({ ...onLoopback, routes: everyPage });
    const [pages, items] = [[], []];
    crawler
      .on('page', (page) => pages.push(page.status))
      .on('item', (item) => items.push([item, crawler.progress().items]));
    const summary = await crawler.run(site.url);
    expect(pages).toEqual([200, 200, 404]);
    expect(items).toEqual([
      ['/', 1],
      ['/a', 2],
    ]);
    expect(summary).toMatchObject({ complete: true, pages: 2, failed: 1, items: 2, errors: { ERR_STATUS: 1 } });
    expect(crawler.progress()).toMatchObject({ pages: 2, failed: 1, items: 2, queued: 0, inFlight: 0 });
  });

  it.each([
    ['throws', () => JSON.parse('{')],
    ['rejects', async () => JSON.parse('{')],
  ])('outlives a failure listener that %s', async (_name, listener) => {
    const site = await serve({ '/': links('/missing', '/a'), '/a': html('') });
    const warnings = [];
    const crawler = createCrawler({ ...onLoopback, routes: everyPage });
    crawler.on('failure', listener).on('warning', (warning) => warnings.push(warning));
    expect(await crawler.run(site.url)).toMatchObject({ complete: true, items: 2 });
    await expect.poll(() => warnings).toMatchObject([{ code: 'ERR_LISTENER', url: `${site.url}missing` }]);
  });

  it('shares nothing with another', async () => {
    const site = await serve({ '*': links('/a') });
    const runs = await Promise.all([1, 2].map(() => scrape(site.url, { routes: everyPage })));
    for (const { items } of runs) expect(items).toEqual(['/', '/a']);
  });

  it.each([
    ['without a state', false, ['/a', '/a', '/b']],
    ['with a state', true, ['/a', '/b']],
  ])('takes new seeds in its next run, %s', async (_name, hasState, paths) => {
    const site = await serve({ '*': html('') });
    const crawler = createCrawler({
      ...onLoopback,
      routes: everyPage,
      state: hasState ? scratch()('s.db') : undefined,
    });
    await crawler.run(`${site.url}a`);
    await crawler.run([`${site.url}a`, `${site.url}b`]);
    expect(site.paths).toEqual(paths);
  });

  it('heeds a stop that comes straight after run, in that run alone', async () => {
    const site = await serve({ '/': html('') });
    const crawler = createCrawler({ ...onLoopback, routes: everyPage });
    const running = crawler.run(site.url);
    crawler.stop();
    expect(await running).toMatchObject({ stopped: true, pages: 0 });
    expect(await crawler.run(site.url)).toMatchObject({ stopped: false, pages: 1 });
  });

  it.each([
    ['handler', (hang) => ({ routes: { default: hang } })],
    ['middleware', (hang) => ({ middleware: [hang] })],
    ['login', (hang) => ({ login: hang })],
  ])('is ended by its signal while a %s hangs', { timeout: 5000 }, async (_name, optionsWith) => {
    const site = await serve({ '/': html('') });
    const control = new AbortController();
    const options = optionsWith(() => {
      setTimeout(() => control.abort(), 10);
      return never();
    });
    const { summary } = await scrape(site.url, options, { signal: control.signal });
    expect(summary).toMatchObject({ stopped: true, failed: 0 });
  });

  it.each([
    [{ routes: { default: 'a.next' } }, 'routes'],
    [{ routes: everyPage, each: 'li' }, '`each` is for crawls without `routes`'],
    [{ routes: everyPage, sitemaps: true }, 'route named "sitemap"'],
    [{ routes: { product() {} } }, 'no route "default"'],
    [{ select: { price: 'p[' } }, 'no CSS selector'],
    [{ follow: ['a:nonsense'] }, 'no CSS selector'],
  ])('refuses %j before any request', async (options, message) => {
    const site = await serve();
    await expect(scrape(site.url, options)).rejects.toThrow(message);
    expect(site.hits).toEqual([]);
  });
});
