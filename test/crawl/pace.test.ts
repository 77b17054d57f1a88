import { crawl } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { collect, mostAtOnce } from '../support/collect.js';
import { html, links, numbered, onLoopback, redirect, robots, serve, status } from '../support/site.js';

const three = { '/': links('/a', '/b'), '*': links() };
const stating = (...lines) => ({ '/robots.txt': robots('User-agent: *', ...lines) });
const seedsOn = (site, count) => numbered(count).map((path) => site.origin + path);
const slow = { '*': { ...links(), afterMs: 40 } };

describe('the gap', () => {
  it('is 1 s by default, from the end of an answer', async () => {
    const site = await serve({ '/': { ...links('/a'), afterMs: 200 } });
    await collect(site.url, { delayMs: undefined });
    expect(site.gaps[0]).toBeGreaterThanOrEqual(1000);
  });

  it.each([
    ['Crawl-delay: 0.05', { delayMs: 150 }],
    ['Crawl-delay: 0.15', { delayMs: 50, hostConcurrency: 8 }],
    ['Crawl-delay: 0.15', { engine: 'bing' }],
    ['Request-rate: 6/1s', {}],
    ['Allow: /', { hosts: { '127.0.0.1': { delayMs: 150 } } }],
  ])('is the largest of "%s" and %j', async (line, options) => {
    const site = await serve({ ...three, ...stating(line) });
    await collect(site.url, options);
    expect(site.gaps).toHaveLength(2);
    expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(150);
  });

  it.each(['rfc9309', 'google', 'yandex'])('owes nothing to Crawl-delay under %s', async (engine) => {
    const site = await serve({ ...three, ...stating('Crawl-delay: 9999') });
    expect((await collect(site.url, { engine })).pages).toHaveLength(3);
  });

  it('lies between redirect hops and sitemaps too, and across www twins and ports', async () => {
    const other = await serve(three);
    const site = await serve({ ...stating('Crawl-delay: 0.1', 'Sitemap: /map'), '/': redirect('/a'), '*': links() });
    await collect([site.at('a.test'), site.at('www.a.test', '/b'), other.at('a.test')]);
    const hits = [...site.pageHits, ...other.pageHits].sort((a, b) => a.start - b.start);
    expect(hits).toHaveLength(8);
    for (let i = 1; i < hits.length; i++) expect(hits[i].start - hits[i - 1].end).toBeGreaterThanOrEqual(100);
  });

  it('counts against no time-out', async () => {
    const site = await serve({ '/': links('/a'), '/a': links() });
    expect((await collect(site.url, { delayMs: 1200, timeoutMs: 1000, retries: 0 })).summary.statuses).toEqual({
      200: 2,
    });
  });

  it('is not spent on a skip or a duplicate', async () => {
    const site = await serve({
      ...stating('Disallow: /p', 'Crawl-delay: 200'),
      '/': links('/', '/#top', ...numbered(5)),
    });
    expect((await collect(site.url)).summary).toMatchObject({ complete: true, skipped: { robots: 5 } });
  });

  it('holds no slot, and shows in the progress', async () => {
    const waiting = await serve({ ...three, ...stating('Crawl-delay: 200') });
    const quick = await serve({ '/': links(...numbered(20)), ...slow });
    const run = crawl([waiting.at('slow.test'), quick.at('quick.test')], { ...onLoopback, concurrency: 1 });
    let count = 0;
    for await (const _page of run) {
      if (++count < 22) continue;
      expect(run.progress().waiting).toMatchObject({ host: 'slow.test', why: 'crawl-delay' });
      break;
    }
    expect([waiting.paths.length, quick.paths.length]).toEqual([1, 21]);
  });
});

describe('requests at once', () => {
  it.each([
    [{}, 1],
    [{ hostConcurrency: 3 }, 3],
    [{ hostConcurrency: 8, concurrency: 2 }, 2],
  ])('%j allows %i', async (options, most) => {
    const site = await serve({ '*': { ...links(), afterMs: 100 } });
    await collect(seedsOn(site, most * 3), options);
    expect(mostAtOnce(site.pageHits)).toBe(most);
  });

  it('are 4 for a registrable domain, with 4 first contacts a second', async () => {
    const site = await serve(slow);
    await collect(numbered(9, 'h').map((name) => site.at(`${name}.shop.test`)));
    const contacts = site.hits.filter((hit) => hit.path === '/robots.txt');
    expect(mostAtOnce(site.hits)).toBeLessThanOrEqual(4);
    expect(contacts).toHaveLength(9);
    for (let i = 4; i < 9; i++) expect(contacts[i].start - contacts[i - 4].start).toBeGreaterThanOrEqual(1000);
  });

  it('keep to maxRequestsPerMinute over all hosts', async () => {
    const site = await serve(three);
    const start = performance.now();
    await collect([site.at('a.test'), site.at('b.test')], { maxRequestsPerMinute: 600 });
    expect(site.hits).toHaveLength(8);
    expect(site.hits[7].start - start).toBeGreaterThanOrEqual(690);
  });
});

describe('a pause', () => {
  it('stops the whole host, in each form that it can be asked for', async () => {
    const replies = [
      status(429, { 'retry-after': '2' }),
      status(503, { date: 'Sun, 06 Nov 1994 08:49:37 GMT', 'retry-after': 'Sun, 06 Nov 1994 08:49:39 GMT' }),
      redirect('/next', 302, { 'retry-after': '2' }),
      html('', { ratelimit: '"default";r=0;t=2' }),
      html('', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2' }),
    ];
    const sites = await Promise.all(
      replies.map((reply) => serve({ '/p0': ({ nth }) => (nth ? links() : reply), '*': links() })),
    );
    const { summary } = await collect(
      sites.flatMap((site, i) => numbered(2).map((path) => site.at(`site${i}.test`, path))),
    );
    expect(summary.statuses).toEqual({ 200: 10 });
    for (const site of sites) expect(site.gaps[0]).toBeGreaterThanOrEqual(2000);
  });

  const hhmm = (hoursOn) => new Date(Date.now() + hoursOn * 3_600_000).toISOString().slice(11, 16).replace(':', '');

  it.each([
    ['Retry-After', { '/a': status(429, { 'retry-after': '3600' }) }, ['/', '/a'], 2],
    ['Crawl-delay', stating('Crawl-delay: 3600'), ['/'], 2],
    ['Visit-time', stating(`Visit-time: ${hhmm(2)}-${hhmm(3)}`), [], 1],
  ])('by %s past maxWaitMs defers the host and no other', async (_name, routes, paths, deferred) => {
    const [site, other] = [await serve({ ...three, ...routes }), await serve(three)];
    const { skips, summary } = await collect([site.at('a.test'), other.at('b.test')]);
    expect([site.paths, other.paths.length]).toEqual([paths, 3]);
    expect(summary).toMatchObject({ complete: false, deferred });
    expect(Date.parse(summary.notBefore) - Date.now()).toBeGreaterThan(3_500_000);
    expect(skips.map((skip) => skip.message)).toEqual(Array(deferred).fill(expect.stringContaining('`maxWaitMs`')));
  });

  it('is not needed inside Visit-time', async () => {
    const site = await serve({ ...three, ...stating(`Visit-time: ${hhmm(-1)}-${hhmm(1)}`) });
    expect((await collect(site.url)).pages).toHaveLength(3);
  });
});

describe('trouble', () => {
  it('is retried behind the other URLs, after a back-off that success halves', async () => {
    const troubles = [() => status(429), () => status(500), ({ request }) => void request.socket.destroy(), () => {}];
    const sites = await Promise.all(
      troubles.map((fail) => serve({ ...three, '/a': (hit) => (hit.nth ? links() : fail(hit)) })),
    );
    const { summary } = await collect(
      sites.map((site, i) => site.at(`site${i}.test`)),
      { timeoutMs: 1000 },
    );
    expect(summary).toMatchObject({ failed: 0, statuses: { 200: 12 } });
    for (const { paths, pageHits, gaps } of sites) {
      expect(paths).toEqual(['/', '/a', '/b', '/a']);
      expect(pageHits[2].start - pageHits[1].start).toBeGreaterThanOrEqual(1000);
      expect(gaps[2]).toBeGreaterThanOrEqual(500);
    }
  });

  it('doubles the back-off, and ends in one row', async () => {
    const site = await serve({ '/': status(503) });
    expect((await collect(site.url, { retries: 2 })).pages).toMatchObject([{ status: 503 }]);
    expect(site.gaps.map((gap, i) => gap >= 1000 * 2 ** i)).toEqual([true, true]);
  });

  it.each([400, 403, 404])('does not include a %i', async (code) => {
    const site = await serve({ '/': status(code) });
    expect((await collect(site.url)).pages).toMatchObject([{ status: code }]);
    expect(site.paths).toEqual(['/']);
  });
});
