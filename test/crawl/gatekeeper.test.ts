import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { collect } from '../support/collect.js';
import { html, links, numbered, redirect, robots, serve, status, text } from '../support/site.js';

const closed = robots('User-agent: *', 'Disallow: /secret');
const home = { '/': links('/secret', '/open'), '*': links() };
const robotsHits = (site) => site.hits.filter((hit) => hit.path === '/robots.txt');

describe('identity', () => {
  it('names itself on every request', async () => {
    const site = await serve({ '/': redirect('/a'), '/a': links() });
    await collect(site.url);
    expect(site.hits.map((hit) => hit.headers['user-agent'])).toEqual(
      Array(3).fill(expect.stringMatching(/^mannerly\/\d/)),
    );
  });

  it.each([
    [{ userAgent: 'FooBot/1.0' }, ['/', '/open']],
    [{ userAgent: 'Mozilla/5.0 (compatible; FooBot/1.0)' }, ['/', '/open']],
    [{ userAgent: 'BarBot/1.0', robotsToken: 'FooBot' }, ['/', '/open']],
    [{ userAgent: 'BarBot/1.0', engine: 'google' }, ['/', '/secret', '/open']],
  ])('%j finds its group', async (options, paths) => {
    const site = await serve({ ...home, '/robots.txt': robots('User-agent: FooBot', 'Disallow: /secret') });
    await collect(site.url, options);
    expect(site.paths).toEqual(paths);
    expect(new Set(site.hits.map((hit) => hit.headers['user-agent']))).toEqual(new Set([options.userAgent]));
  });
});

describe('rules', () => {
  it('are fetched first and once, however many requests wait', async () => {
    const site = await serve({ '/robots.txt': { ...closed, afterMs: 50 }, '*': links() });
    await collect(
      numbered(20).map((path) => site.origin + path),
      { hostConcurrency: 8 },
    );
    expect(robotsHits(site)).toEqual([site.hits[0]]);
    expect(site.pageHits[0].start).toBeGreaterThan(site.hits[0].end);
  });

  it('belong to one origin', async () => {
    const [strict, lax] = [await serve({ ...home, '/robots.txt': closed }), await serve(home)];
    await collect([strict.url, lax.url]);
    expect([strict.paths.includes('/secret'), lax.paths.includes('/secret')]).toEqual([false, true]);
  });

  it('explain a refusal by its line, and match inside a query', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Disallow: /*sort='),
      '/': links('/a?x=1&sort=up'),
    });
    const { skips } = await collect(site.url);
    expect(skips).toMatchObject([
      { reason: 'robots', rule: { line: 2 }, referrer: site.url, message: expect.stringContaining('`robots`') },
    ]);
    expect(site.paths).toEqual(['/']);
  });

  it.each([
    ['no max-age', {}, 23 * 3600, 1],
    ['no max-age', {}, 25 * 3600, 2],
    ['max-age=0', { 'cache-control': 'max-age=0' }, 30, 1],
    ['max-age=120', { 'cache-control': 'public, max-age=120' }, 121, 2],
    ['a max-age of a year', { 'cache-control': 'max-age=31536000' }, 25 * 3600, 2],
  ])('with %s %j, after %i s, have been fetched %i times', async (_name, headers, seconds, times) => {
    const site = await serve({
      '/robots.txt': text('', headers),
      '/': () => later(seconds, links('/a')),
      '/a': links(),
    });
    await collect(site.url);
    expect(robotsHits(site)).toHaveLength(times);
  });

  it.each([
    [2, { '/secret': 'robots' }],
    [31, { '/secret': 'deferred', '/open': 'deferred' }],
  ])('that are %i days old when robots.txt fails give %j', async (days, reasons) => {
    const site = await serve({
      ...home,
      '/robots.txt': ({ nth }) => (nth === 0 ? closed : status(503, { 'retry-after': '3600' })),
      '/': () => later(days * 86_400, home['/']),
    });
    expect((await collect(site.url)).reasons).toMatchObject(reasons);
  });

  /** Moves the clock on, and leaves timers alone. */
  function later(seconds, reply) {
    const { now } = Date;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + seconds * 1000);
    onTestFinished(() => clock.mockRestore());
    return reply;
  }
});

describe('the answer for robots.txt', () => {
  const chain = (length) => ({
    '/robots.txt': redirect('/r1'),
    ...Object.fromEntries(numbered(length, '/r').map((path, i) => [path, redirect(`/r${i + 1}`)])),
    [`/r${length}`]: closed,
  });
  const padding = (kib) => `#${'-'.repeat(1022)}\n`.repeat(kib);
  const gzipped = (body) => text(gzipSync(body), { 'content-encoding': 'gzip' });
  const answer = (reply) => ({ '/robots.txt': reply });

  it.each([
    ...[400, 401, 403, 404, 410].map((code) => [`a ${code}`, answer({ ...closed, status: code }), false]),
    ['a 204', answer(status(204)), false],
    ['five redirects', chain(5), true],
    ['six redirects', chain(6), false],
    ['a loop', answer(redirect('/robots.txt')), false],
    ['a binary type', answer(text(closed.body, { 'content-type': 'application/octet-stream' })), true],
    ['a rule just inside 500 KiB', answer(text(padding(499) + closed.body)), true],
    ['a rule past 500 KiB', answer(text(padding(500) + closed.body)), false],
    ['a rule before 30 MiB', answer(text(`${closed.body}\n${padding(30_000)}`)), true],
    ['a rule before 30 MiB, gzipped', answer(gzipped(`${closed.body}\n${padding(30_000)}`)), true],
  ])('%s', async (_name, routes, obeyed) => {
    const site = await serve({ ...home, ...routes });
    expect((await collect(site.url)).paths).toEqual(obeyed ? ['/', '/open'] : ['/', '/open', '/secret']);
  });

  it('may redirect out of scope and skips the gap, and the rules bind the origin that was asked', async () => {
    const other = await serve({ '/rules': closed });
    const site = await serve({ '/robots.txt': redirect(`${other.origin}/rules`) });
    const { reasons } = await collect(`${site.origin}/secret`, { delayMs: 60_000 });
    expect(reasons).toEqual({ '/secret': 'robots' });
    expect(other.hits.map((hit) => hit.path)).toEqual(['/rules']);
  });

  it('closes the origin on a 429, a 5xx, a reset, a cut body or silence, after tries 1, 2 and 4 s apart', async () => {
    const reset = ({ request }) => void request.socket.destroy();
    const cut = ({ response }) =>
      void response.writeHead(200, { 'content-length': 99 }).write('User-agent: *', () => response.destroy());
    const sites = await Promise.all(
      [status(429), status(500), status(503), reset, cut, () => {}].map((reply) =>
        serve({ ...home, ...answer(reply) }),
      ),
    );
    const { skips, summary } = await collect(
      sites.map((site, i) => site.at(`site${i}.test`)),
      { engine: 'google', timeoutMs: 500 },
    );
    expect(summary).toMatchObject({
      complete: false,
      pages: 0,
      deferred: 6,
      problem: expect.stringContaining('robots.txt'),
    });
    for (const { notBefore } of skips) expect(Date.parse(notBefore)).toBeGreaterThan(Date.now());
    expect(sites.flatMap((site) => site.paths)).toEqual([]);
    const { hits } = sites[2];
    expect(hits).toHaveLength(4);
    for (const [i, ms] of [1000, 2000, 4000].entries()) expect(hits[i + 1].start - hits[i].end).toBeGreaterThan(ms - 5);
  });

  it('is asked for again as Retry-After says, and then obeyed', async () => {
    const site = await serve({ ...home, ...answer(({ nth }) => (nth ? closed : status(503, { 'retry-after': '2' }))) });
    expect((await collect(site.url)).paths).toEqual(['/', '/open']);
    expect(site.hits[1].start - site.hits[0].end).toBeGreaterThanOrEqual(2000);
  });
});

describe('supplied text', () => {
  it('replaces the file and lifts nofollow, for its origin alone', async () => {
    const routes = {
      ...home,
      '/robots.txt': robots('User-agent: *', 'Disallow: /'),
      '/': html(home['/'].body, { 'x-robots-tag': 'nofollow' }),
    };
    const [own, other] = [await serve(routes), await serve(routes)];
    await collect([own.url, other.url], { robots: { [own.url]: closed.body } });
    expect(own.hits.map((hit) => hit.path)).toEqual(['/', '/open']);
    expect(other.paths).toEqual([]);
  });
});
