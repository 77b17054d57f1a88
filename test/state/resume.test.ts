import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { crawlStatus, createCrawler, crawl as iterate } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { collect, pathOf } from '../support/collect.js';
import { job } from '../support/job.js';
import { html, links, numbered, onLoopback, redirect, robots, serve, status } from '../support/site.js';

const wide = () => ({ '/': links(...numbered(40)), '*': links('/') });
const ALL = ['/', ...numbered(40)].sort();
const deep = () => ({ '/': links('/a'), '/a': links('/b'), '/b': links('/c'), '/c': links() });
const refused = (message) => ({ code: 'ERR_STATE_REFUSED', message: expect.stringMatching(message) });

describe('going on', () => {
  it.each(['stop', 'abort'])('gives each row once however often it meets %s', async (how) => {
    const site = await serve(wide());
    const crawl = job(site.url, { hostConcurrency: 4 });
    for (const nth of [1, 3, 7]) expect(await crawl.interrupt(how, nth)).toMatchObject({ complete: false });
    expect(await crawl.run()).toMatchObject({ complete: true, pages: 41 });
    expect(crawl.paths()).toEqual(ALL);
    if (how === 'stop') expect(site.paths.sort()).toEqual(ALL);
  });

  it('yields the rest after a loop is left', async () => {
    const site = await serve(deep());
    const { state } = job(site.url);
    for await (const page of iterate(site.url, { ...onLoopback, state })) if (pathOf(page) === '/a') break;
    expect((await collect(site.url, { state })).paths).toEqual(['/b', '/c']);
  });

  it('asks for nothing when it is finished, and says so', async () => {
    const site = await serve(deep());
    const crawl = job(site.url);
    await crawl.run();
    site.hits.length = 0;
    expect(await crawl.run()).toMatchObject({ complete: true, pages: 4, earlier: 4, items: 0 });
    expect([site.hits, crawl.rows().length]).toEqual([[], 4]);
  });

  it.each([
    ['maxPages', 2, 3],
    ['maxDepth', 1, 2],
    ['exclude', [/b$/], [/c$/]],
  ])('holds to %s, and goes on when it is wider', async (name, narrow, wider) => {
    const site = await serve(deep());
    const crawl = job(site.url);
    for (const _ of [1, 2]) expect(await crawl.run({ [name]: narrow })).toMatchObject({ pages: 2 });
    await crawl.run({ [name]: wider });
    expect([crawl.paths(), site.paths]).toEqual(Array(2).fill(['/', '/a', '/b']));
  });

  it('loses no queued URL to one run with a narrower reach', async () => {
    const crawl = job((await serve(deep())).url);
    await crawl.run({ maxPages: 2 });
    expect(await crawl.run({ maxDepth: 1 })).toMatchObject({ complete: true, skipped: { depth: 1 } });
    expect((await crawl.run()).skipped).toEqual({});
    expect(crawl.paths()).toEqual(['/', '/a', '/b', '/c']);
  });

  it('adds new seeds, and the links that their folders let in', async () => {
    const site = await serve({ '/a/': links('/b/1'), '*': links() });
    const crawl = job(`${site.url}a/`);
    await crawl.run();
    await crawl.crawler().run([`${site.url}a/`, `${site.url}b/`]);
    expect([crawl.paths(), site.paths.length]).toEqual([['/a/', '/b/', '/b/1'], 3]);
  });

  it('reads streamed seeds again, and fetches each once', async () => {
    const site = await serve({ '*': links() });
    const seeds = {
      async *[Symbol.asyncIterator]() {
        for (const path of numbered(30)) yield site.origin + path;
      },
    };
    const crawl = job(seeds, { maxDepth: 0 });
    await crawl.interrupt('stop', 3);
    await crawl.run();
    expect([crawl.paths(), site.paths.sort()]).toEqual(Array(2).fill(numbered(30).sort()));
  });
});

describe('what carries over', () => {
  it("is a request's route, data, method, body and depth, and the cookies", async () => {
    const site = await serve({ '/': html('', { 'set-cookie': 'id=7' }), '/api': html('') });
    const routes = {
      default: ({ follow }) => follow({ url: '/api', method: 'PUT', body: 'q=é', route: 'api', data: { n: 1 } }),
      api: ({ page, data, emit }) => emit({ data, depth: page.depth }),
    };
    const crawl = job(site.url, { routes });
    await crawl.run({ maxPages: 1 });
    await crawl.run();
    expect(crawl.rows()).toEqual([{ data: { n: 1 }, depth: 1 }]);
    expect(site.pageHits[1]).toMatchObject({ method: 'PUT', body: 'q=é', headers: { cookie: 'id=7' } });
  });

  it("is a host's gap", async () => {
    const site = await serve({ ...deep(), '/robots.txt': robots('User-agent: *', 'Crawl-delay: 0.5') });
    const crawl = job(site.url);
    for (const maxPages of [1, 2]) await crawl.run({ maxPages });
    expect(site.gaps[0]).toBeGreaterThan(490);
  });

  it("is a host's pause", async () => {
    const site = await serve({ ...deep(), '/a': status(429, { 'retry-after': '3600' }) });
    const crawl = job(site.url, { retries: 3 });
    for (const _ of [1, 2]) expect(await crawl.run()).toMatchObject({ complete: false, deferred: 1 });
    expect(site.paths).toEqual(['/', '/a']);
  });
});

describe('the file', () => {
  it('is refused to a second crawl, and can be read beside the first', async () => {
    const site = await serve(deep());
    const crawl = job(site.url);
    let beside: unknown;
    site.routes['/b'] = async () => {
      const second = await crawl.run().catch((error) => error);
      beside = [second, await crawl.status(), (await crawl.list('rows')).map(pathOf)];
      return links();
    };
    await crawl.run();
    expect(beside).toMatchObject([refused(/another crawl/), { finished: false, pages: 2, queued: 1 }, ['/', '/a']]);
    expect(crawl.paths()).toEqual(['/', '/a', '/b']);
    expect(await crawl.status()).toMatchObject({ finished: true, pages: 3, queued: 0, round: 1 });
  });

  it.each([
    ['text', /not a state/, () => Buffer.from('my notes\n')],
    ["another program's database", /not a state/, (bytes) => bytes.fill(0, 68, 72)],
    ['from a newer version', /newer version/, (bytes) => bytes.fill(9, 63, 64)],
  ])('is refused untouched if it is %s', async (_name, message, alter) => {
    const site = await serve(deep());
    const [ours, other] = [job(site.url), job(site.url)];
    await ours.run();
    const bytes = alter(readFileSync(ours.state));
    writeFileSync(other.state, bytes);
    await expect(other.run()).rejects.toMatchObject(refused(message));
    await expect(other.status()).rejects.toMatchObject(refused(message));
    expect([readFileSync(other.state).equals(bytes), readdirSync(other.file())]).toEqual([true, ['crawl.db']]);
  });

  it('is not made by a look at its status', async () => {
    const { state, file } = job([]);
    await expect(crawlStatus({ state })).rejects.toMatchObject(refused(/no such file/));
    expect(readdirSync(file())).toEqual([]);
  });

  it('is for its owner alone, side files too, and holds no credential', async () => {
    const site = await serve({ ...deep(), '/b': status(500) });
    const withLogin = site.url.replace('//', '//me:sesame@');
    const hosts = { '127.0.0.1': { headers: { 'x-key': 'sesame' } } };
    const crawl = job(withLogin, { headers: { 'x-token': 'sesame' }, hosts, extraSitemaps: [`${withLogin}map.xml`] });
    await crawl.run();
    const names = readdirSync(crawl.file()).filter((name) => name.startsWith('crawl.db'));
    expect(names).toContain('crawl.db.lock');
    for (const path of names.map((name) => crawl.file(name))) {
      expect(readFileSync(path, 'latin1').match(new RegExp(`sesame|${btoa('me:sesame')}`)), path).toBeNull();
      if (process.platform !== 'win32') expect(statSync(path).mode & 0o777, path).toBe(0o600);
    }
  });

  it('takes rows of another shape only in a refresh, which drops the old ones', async () => {
    const crawl = job((await serve(deep())).url);
    await crawl.run();
    const select = { name: 'title' };
    await expect(crawl.run({ select })).rejects.toMatchObject(refused(/other options/));
    await crawl.interrupt('stop', 1, { select, refresh: true });
    expect(crawl.rows().map((row) => Object.keys(row))).toEqual([['url', 'name']]);
  });
});

describe('retry', () => {
  it.each([
    ['rows', {}],
    ['selected rows', { select: { name: 'title' } }],
  ])('fetches failed URLs alone, and replaces their %s once', async (_name, options) => {
    const site = await serve({
      '/': links('/ok', '/old'),
      '/old': redirect('/new'),
      '/new': status(500),
      '*': links(),
    });
    const crawl = job(site.url, { ...options, userAgent: 'DailyBot/1.0' });
    await crawl.run();
    expect(await crawl.list('failed')).toMatchObject([{ url: `${site.url}new`, status: 500 }]);
    site.routes['/new'] = links('/more', '/ok');
    site.hits.length = 0;
    const { state, out } = crawl;
    const summary = await createCrawler({ state, out, resolver: onLoopback.resolver }).retry();
    expect(summary).toMatchObject({ complete: true, pages: 4, failed: 0 });
    expect([site.paths, site.hits[0].headers['user-agent']]).toEqual([['/new', '/more'], 'DailyBot/1.0']);
    expect([crawl.paths(), await crawl.list('failed')]).toEqual([['/', '/more', '/new', '/ok'], []]);
    expect(await crawl.status()).toMatchObject({ finished: true });
  });

  it('goes on after it was interrupted', async () => {
    const site = await serve({ '/': links(...numbered(4)), '*': status(403) });
    const crawl = job(site.url, { select: { name: 'title' } });
    await crawl.run();
    site.routes['*'] = { ...links(), afterMs: 20 };
    await crawl.interrupt('abort', 1, {}, (crawler, options) => crawler.retry(options));
    expect(await crawl.crawler().retry()).toMatchObject({ complete: true, failed: 0 });
    expect(crawl.paths()).toEqual(['/', ...numbered(4)]);
  });

  it('leaves the rest of an unfinished crawl to the next run', async () => {
    const site = await serve(deep());
    const crawl = job(site.url);
    await crawl.interrupt('stop', 2);
    expect(await crawl.crawler().retry()).toMatchObject({ complete: false, pages: 2 });
    await crawl.run({ refresh: true });
    expect(site.paths).toEqual(['/', '/a', '/b', '/c']);
  });

  it('names what the state did not keep', async () => {
    const crawl = job((await serve(deep())).url);
    await crawl.run({ headers: { 'x-token': 'sesame' } });
    await expect(crawl.crawler().retry()).rejects.toThrow(/`headers`/);
  });
});
