import { describe, expect, it } from 'vitest';
import { job } from '../support/job.js';
import { html, links, redirect, robots, scratch, serve, status, text } from '../support/site.js';
import { scrape } from './scrape.js';

const routes = { default: ({ page, emit, follow }) => [emit(page.title ?? page.text), follow()] };

describe('middleware', () => {
  it('wraps each hop but robots.txt, the first outermost', async () => {
    const site = await serve({ '/': redirect('/to'), '/to': ({ headers }) => text(headers['x-way']) });
    const layer = (name) => async (request, next) => {
      const response = await next({ ...request, headers: { 'x-way': (request.headers['x-way'] ?? '') + name } });
      return { ...response, body: `${response.body} ${name}` };
    };
    const { items } = await scrape(site.url, { routes, middleware: [layer('a'), layer('b')] });
    expect(items).toEqual(['ab b a']);
    expect(site.hits.map(({ headers }) => headers['x-way'])).toEqual([undefined, 'ab', 'ab']);
  });

  it('may answer by itself, with header names in any case', async () => {
    const site = await serve();
    const answer = () => ({ status: 200, headers: { 'Content-Type': 'text/html' }, body: '<title>Mine</title>' });
    const { items } = await scrape(site.url, { routes, middleware: [answer] });
    expect([items, site.paths]).toEqual([['Mine'], []]);
  });

  it('cannot get round robots.txt or the gap', async () => {
    const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /closed'), '*': text('') });
    async function eager(request, next) {
      await Promise.all([next(), next()]);
      return next({ ...request, url: `${site.url}closed` });
    }
    const { skips } = await scrape(site.url, { routes, delayMs: 100, middleware: [eager] });
    expect([site.paths, skips]).toMatchObject([['/', '/'], [{ reason: 'robots' }]]);
    expect(site.gaps[0]).toBeGreaterThan(95);
  });

  it.each([
    [() => JSON.parse('{'), 'JSON'],
    [() => {}, 'no response'],
    [() => ({ status: 200, body: {} }), 'neither text nor a Buffer'],
    [(request, next) => next({ ...request, headers: { 'User-Agent': 'x' } }), '`userAgent`'],
  ])('that is faulty costs one page (%#)', async (faulty, message) => {
    const site = await serve({ '/': links('/bad', '/good'), '*': text('good') });
    const middleware = [(request, next) => (request.url.endsWith('/bad') ? faulty(request, next) : next())];
    const { items, failures } = await scrape(site.url, { routes, middleware });
    expect(items).toEqual(['Page', 'good']);
    expect(failures).toMatchObject([{ code: 'ERR_MIDDLEWARE', message: expect.stringContaining(message) }]);
  });
});

describe('the cache', () => {
  it('replays pages, redirects and 404s with no request and no wait', async () => {
    const site = await serve({ '/': links('/old', '/missing'), '/old': redirect('/new'), '/new': text('é') });
    const options = { routes, cache: scratch()('cache') };
    await scrape(site.url, options);
    site.hits.length = 0;
    const replay = await scrape(site.url, { ...options, delayMs: 60_000 });
    expect(replay).toMatchObject({ items: ['Page', 'é'], failures: [{ status: 404 }] });
    expect(site.hits).toEqual([]);
  });

  it('is keyed by method, URL, body and credentials', async () => {
    const site = await serve({ '*': () => text(String(site.paths.length)) });
    const cache = scratch()();
    const { url } = site;
    const variants = [
      [url],
      [`${url}?a`],
      [{ url, body: 'a' }],
      [{ url, body: 'b' }],
      [{ url, body: 'b', method: 'PUT' }],
      [url, { authorization: 'Bearer a' }],
      [url.replace('//', '//ann:secret@')],
    ];
    for (const [index, [seed, headers]] of [...variants.entries(), ...variants.entries()]) {
      expect((await scrape(seed, { routes, cache, headers })).items).toEqual([String(index + 1)]);
    }
  });

  describe('with a form that a handler submits', () => {
    const setting = (cookie) => redirect('/me', 303, { 'set-cookie': cookie });
    const userIn = (text = '') => text.match(/user=(\w+)/)?.[1] ?? 'nobody';
    const as = (user) => ({
      default: ({ submit, follow }) =>
        user === 'nobody' ? follow('/me', { route: 'me' }) : submit('form', { user }, { route: 'me' }),
      me: ({ page, emit, follow }) => [emit(page.text), follow('/orders', { route: 'me' })],
    });
    const byCookie = (method) => ({
      '/': html(`<form action=/in method=${method}></form>`),
      '*': ({ path, body, headers }) =>
        path.startsWith('/in') ? setting(`user=${userIn(path + body)}`) : text(userIn(headers.cookie)),
    });
    const bySession = (session = {}) => ({
      '/': html('<form action=/in method=post></form>', { 'set-cookie': 'id=1' }),
      '/in': ({ body }) => Object.assign(session, { body }) && redirect('/me', 303),
      '*': () => text(userIn(session.body)),
    });

    it.each([
      ['a POST earns a cookie', () => byCookie('post')],
      ['a GET earns a cookie', () => byCookie('get')],
      ['a POST changes what an older cookie means', bySession],
    ])('keeps accounts apart if %s', async (_name, pages) => {
      const [site, cache] = [await serve(pages()), scratch()()];
      for (const _pass of ['live', 'replayed']) {
        site.hits.length = 0;
        for (const user of ['nobody', 'ann', 'bob'])
          expect((await scrape(site.url, { routes: as(user), cache })).items).toEqual([user, user]);
      }
      expect(site.hits).toEqual([]);
    });

    it('keeps them apart in a resumed crawl', async () => {
      const [site, cache] = [await serve(byCookie('post')), scratch()()];
      const crawl = job(site.url, { routes: as('ann'), cache });
      for (const maxPages of [2, 3]) await crawl.run({ maxPages });
      expect(crawl.rows()).toEqual(['ann', 'ann']);
      expect((await scrape(site.url, { routes: as('nobody'), cache })).items).toEqual(['nobody', 'nobody']);
    });
  });

  it('replays in any order the pages of a site that renews its cookie with each answer', async () => {
    const site = await serve({ '*': ({ path }) => text(path, { 'set-cookie': `id=${site.hits.length}` }) });
    const options = { routes, cache: scratch()() };
    const seedsOf = (...paths) => paths.map((path) => site.origin + path);
    await scrape(seedsOf('/', '/?p=1', '/?p=2'), options);
    site.hits.length = 0;
    expect((await scrape(seedsOf('/', '/?p=2', '/?p=1'), options)).items).toEqual(['/', '/?p=2', '/?p=1']);
    expect(site.hits).toEqual([]);
  });

  it.each([429, 503])('keeps no %i', async (code) => {
    const site = await serve({ '/': ({ nth }) => (nth === 0 ? status(code) : text('ok')) });
    const options = { routes, cache: scratch()(), retries: 0 };
    expect((await scrape(site.url, options)).items).toEqual([]);
    expect((await scrape(site.url, options)).items).toEqual(['ok']);
  });

  it('sends a miss through the live rules', async () => {
    const site = await serve({ '*': text('ok') });
    const options = { routes, cache: scratch()() };
    await scrape(site.url, options);
    site.routes['/robots.txt'] = robots('User-agent: *', 'Disallow: /');
    const result = await scrape([site.url, `${site.url}new`], options);
    expect(result).toMatchObject({ items: ['ok'], skips: [{ url: `${site.url}new`, reason: 'robots' }] });
  });

  it('asks the site again when a handler wants a retry', async () => {
    const site = await serve({ '/': ({ nth }) => html(nth === 0 ? 'wait' : 'ready') });
    const handler = ({ page, emit, retry }) => (page.text === 'wait' ? retry() : emit(page.text));
    expect((await scrape(site.url, { cache: scratch()(), routes: { default: handler } })).items).toEqual(['ready']);
  });
});
