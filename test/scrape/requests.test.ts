import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { mostAtOnce } from '../support/collect.js';
import { job } from '../support/job.js';
import { html, numbered, redirect, robots, scratch, serve, status, text } from '../support/site.js';
import { scrape } from './scrape.js';

const onHome = (handler) => ({ default: (context) => context.page.depth === 0 && handler(context) });
const emitText = { default: ({ page, emit }) => emit(page.text) };

describe('a request', () => {
  it.each([
    [{ json: { a: 1 } }, 'POST', '{"a":1}', { 'content-type': 'application/json' }],
    [
      { body: new URLSearchParams({ q: 'é &' }) },
      'POST',
      'q=%C3%A9+%26',
      { 'content-type': 'application/x-www-form-urlencoded' },
    ],
    [{ method: 'put', json: 1, headers: { 'Content-Type': 'a/b' } }, 'PUT', '1', { 'content-type': 'a/b' }],
    [{ method: 'HEAD', headers: { 'X-Page': '2' } }, 'HEAD', '', { 'x-page': '2' }],
  ])('%j is sent as given', async (request, method, body, headers) => {
    const site = await serve({ '/': text('ok') });
    await scrape({ url: site.url, ...request }, { routes: emitText });
    expect(site.pageHits).toMatchObject([{ method, body, headers }]);
  });

  it('is refused if its method is not text', async () => {
    const refusal = scrape({ url: 'http://127.0.0.1/', method: ['POST'] }, { routes: emitText });
    await expect(refusal).rejects.toThrow(/`method`/);
  });

  it('is told apart by its body, and repeated by force', async () => {
    const site = await serve({ '*': html('') });
    const requests = [{ body: 'a' }, { body: 'b' }, { body: 'a' }, { body: 'b', force: true }, {}, {}, { force: true }];
    await scrape(site.url, {
      routes: onHome(({ follow }) => follow(requests.map((each) => ({ url: '/api', ...each })))),
    });
    expect(site.pageHits.slice(1).map(({ method, body }) => method + body)).toEqual([
      'POSTa',
      'POSTb',
      'POSTb',
      'GET',
      'GET',
    ]);
  });

  it.each([
    [{ body: 'x' }, [], 1],
    [{ body: 'x', retry: true }, ['ok'], 2],
    [{}, ['ok'], 2],
    [{ retry: false }, [], 1],
  ])('%j after a 503 gives %j in %i tries', async (request, expected, tries) => {
    const site = await serve({ '/': ({ nth }) => (nth === 0 ? status(503) : text('ok')) });
    const { items, failures } = await scrape({ url: site.url, ...request }, { routes: emitText });
    expect([items, site.paths.length, failures.length]).toEqual([expected, tries, 1 - expected.length]);
  });

  it('may come from an endless stream of seeds', async () => {
    const site = await serve({ '*': ({ path }) => text(path) });
    async function* seeds() {
      for (let id = 0; ; id++) yield { url: site.url + id, route: 'item', data: id };
    }
    const { items } = await scrape(seeds(), { maxPages: 3, routes: { item: ({ data, emit }) => emit(data) } });
    expect(items).toEqual([0, 1, 2]);
  });

  it("takes its host's own delay, concurrency and headers", async () => {
    const [slow, wide] = [await serve({ '*': html('') }), await serve({ '*': { afterMs: 60 } })];
    const hosts = { 'slow.test': { delayMs: 100, headers: { 'X-Key': 'k' } }, 'wide.test': { hostConcurrency: 3 } };
    await scrape([...numbered(3, slow.at('slow.test')), ...numbered(9, wide.at('wide.test'))], {
      hosts,
      routes: emitText,
    });
    expect(Math.min(...slow.gaps)).toBeGreaterThan(95);
    expect(mostAtOnce(wide.pageHits)).toBe(3);
    expect([slow, wide].map(({ pageHits }) => pageHits[0].headers['x-key'])).toEqual(['k', undefined]);
  });
});

describe('a form', () => {
  const controls = `<input type=hidden name=token value=t><input name=q value=old><input name=off disabled value=1>
    <input type=checkbox name=on checked><input type=checkbox name=not><select name=size><option>S<option>M</select>
    <button name=go value=find>Find</button><button id=all name=go value=all>All</button>`;

  async function submitted(attributes, ...args) {
    const site = await serve({ '/': html(`<form ${attributes}>${controls}</form>`), '*': html('') });
    const { failures } = await scrape(site.url, { routes: onHome(({ submit }) => submit(...args)) });
    return { ...site.pageHits[1], failures, origin: site.origin };
  }

  it.each([
    ['form', { q: 'a b' }, 'token=t&q=a+b&on=on&size=S&go=find'],
    ['form', { q: null, size: ['S', 'M'], go: 'all' }, 'token=t&on=on&size=S&go=all&size=M'],
    ['#all', {}, 'token=t&q=old&on=on&size=S&go=all'],
  ])('is sent from %s with %j', async (selector, fields, query) => {
    const { path } = await submitted('action="/find?dropped=1"', selector, fields);
    expect(path.split(/[?&]/).sort()).toEqual(['/find', ...query.split('&')].sort());
  });

  it.each(['application/x-www-form-urlencoded', 'multipart/form-data'])(
    'is posted as %s, with its origin',
    async (type) => {
      const { body, headers, origin } = await submitted(`method=POST enctype="${type}"`, 'form', { q: 'é' });
      const values = Object.fromEntries(await new Response(body, { headers }).formData());
      expect(values).toEqual({ token: 't', q: 'é', on: 'on', size: 'S', go: 'find' });
      expect(headers).toMatchObject({ origin, 'content-type': expect.stringContaining(type) });
    },
  );

  it.each([
    ['#search', {}, 'matches "#search"'],
    ['form', { q: undefined }, '"q" is undefined'],
  ])('from %s with %j is refused', async (selector, fields, message) => {
    expect((await submitted('', selector, fields)).failures[0].message).toContain(message);
  });
});

describe('a login', () => {
  const members = () =>
    serve({
      '/login': ({ method, body, headers }) => {
        if (method === 'GET')
          return html('<form method=post><input type=hidden name=token value=t></form>', { 'set-cookie': 'token=t' });
        const [, user] = (headers.cookie === 'token=t' && body.match(/^token=t&user=(ann|bob)$/)) || [];
        return user ? redirect('/welcome', 303, { 'set-cookie': `user=${user}` }) : status(403);
      },
      '*': ({ headers }) => text(headers.cookie?.match(/user=(\w+)/)?.[1] ?? 'nobody'),
    });
  const as = (site, user, options) =>
    scrape(site.url, {
      login: async ({ open, submit }) => submit(await open(`${site.url}login`), 'form', { user }),
      routes: emitText,
      ...options,
    });

  it('comes first, gives no item, and hands its cookies on', async () => {
    const site = await members();
    expect((await as(site, 'ann')).items).toEqual(['ann']);
    expect(site.paths).toEqual(['/login', '/login', '/welcome', '/']);
  });

  it('that fails ends the run before any page', async () => {
    const site = await members();
    await expect(as(site, 'eve')).rejects.toMatchObject({ code: 'ERR_LOGIN', message: expect.stringContaining('403') });
    expect(site.paths).toEqual(['/login', '/login']);
  });

  it('obeys robots.txt', async () => {
    const site = await members();
    site.routes['/robots.txt'] = robots('User-agent: *', 'Disallow: /login');
    await expect(as(site, 'ann')).rejects.toThrow('disallows');
    expect(site.paths).toEqual([]);
  });

  it("is replayed from the cache, which keeps each user's pages apart", async () => {
    const [site, cache] = [await members(), scratch()()];
    for (const user of ['ann', 'bob']) expect((await as(site, user, { cache })).items).toEqual([user]);
    site.hits.length = 0;
    expect((await as(site, 'ann', { cache })).items).toEqual(['ann']);
    expect(site.hits).toEqual([]);
  });
});

describe('a download', () => {
  async function downloading(routes, handler, options) {
    const [site, path] = [await serve({ '/': html(''), '*': text('content'), ...routes }), scratch()];
    mkdirSync(path('files'));
    mkdirSync(path('outside'));
    symlinkSync(path('outside'), path('files/link'));
    return {
      site,
      path,
      ...(await scrape(site.url, { files: path('files'), routes: { default: handler }, ...options })),
    };
  }

  it('is saved whole and once, past the limit for pages', async () => {
    const body = Buffer.alloc(3_000_000, 'abc');
    const handler = ({ download, emit }) => emit([download('/a.zip'), download('/a.zip')]);
    const { items, site } = await downloading({ '/a.zip': redirect('/cdn'), '/cdn': { body } }, handler, {
      maxBodyBytes: 1000,
    });
    expect(items[0][1]).toMatch(/a-\w+\.zip$/);
    expect(readFileSync(items[0][0]).equals(body)).toBe(true);
    expect(site.paths).toEqual(['/', '/a.zip', '/cdn']);
  });

  it.each([
    ['/f', '../outside/f'],
    ['/f', '..\\..\\f'],
    ['/f', '/f'],
    ['/f', 'é'.repeat(400)],
    ['/..%2F..%2Foutside%2Ff', undefined],
  ])('of %s stays in its folder (%#)', async (url, name) => {
    const { items, path } = await downloading({}, ({ download, emit }) => emit(download(url, name)));
    expect(items[0].startsWith(path('files/'))).toBe(true);
    expect([readFileSync(items[0], 'utf8'), readdirSync(path('outside'))]).toEqual(['content', []]);
  });

  it.each([
    ['/f', 'link/f', 'ERR_FILE'],
    ['/missing', 'f', 'ERR_STATUS'],
    ['/closed', 'f', 'ERR_ROBOTS_DISALLOWED'],
    ['/large', 'f', 'ERR_BODY_TOO_LARGE'],
  ])('of %s as %s fails its page for %s, and leaves no file', async (url, name, code) => {
    const routes = {
      '/robots.txt': robots('User-agent: *', 'Disallow: /closed'),
      '/missing': status(404),
      '/large': text('x'.repeat(99)),
    };
    const { items, failures } = await downloading(routes, ({ download, emit }) => emit(download(url, name)), {
      maxFileBytes: 50,
    });
    expect(failures).toMatchObject([{ code: 'ERR_DOWNLOAD', message: expect.stringContaining(url), cause: { code } }]);
    expect(existsSync(items[0])).toBe(false);
    if (url === '/large') expect(failures[0].message).toContain('`maxFileBytes`');
  });

  async function withBrokenFile() {
    const site = await serve({ '/': html('<a href=/a>x</a>'), '/broken': status(404), '*': text('content') });
    const files = scratch();
    function handler({ page, follow, download, emit }) {
      follow();
      emit({ url: page.url });
      if (page.depth === 0) for (const name of ['broken', 'sound']) download(name, name);
    }
    const crawl = job(site.url, { files: files(), routes: { default: handler } });
    return { site, crawl, summary: await crawl.run(), saved: () => readdirSync(files()).sort() };
  }

  it('that fails costs no item, link or other file, and is fetched by a retry', async () => {
    const { site, crawl, summary, saved } = await withBrokenFile();
    expect(summary).toMatchObject({ failed: 1, errors: { ERR_DOWNLOAD: 1 }, failures: [{ url: site.url }] });
    expect([crawl.paths(), saved()]).toEqual([['/', '/a'], ['sound']]);
    site.routes['/broken'] = text('mended');
    expect(await crawl.crawler().retry()).toMatchObject({ failed: 0, pages: 2 });
    expect([...crawl.paths(), ...saved()]).toEqual(['/', '/a', 'broken', 'sound']);
  });

  it("that goes on failing does not hide its page's new links from a refresh", async () => {
    const { site, crawl } = await withBrokenFile();
    site.routes['/'] = html('<a href=/b>x</a>');
    expect(await crawl.run({ refresh: true })).toMatchObject({ failed: 1, changes: { new: 1, gone: 1, unchanged: 1 } });
    expect(crawl.paths()).toEqual(['/', '/b']);
  });
});
