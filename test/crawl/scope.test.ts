import { describe, expect, it } from 'vitest';
import { collect } from '../support/collect.js';
import { html, links, numbered, redirect, robots, serve } from '../support/site.js';

describe('scope', () => {
  const targets = ['a.test/docs/in', 'www.a.test/docs/twin', 'a.test/docs-old', 'sub.a.test/sub', 'b.test/far'];

  it.each([
    [undefined, 2],
    ['host', 3],
    ['domain', 4],
    ['all', 5],
  ])('%s reaches the nearest %i', async (scope, count) => {
    const site = await serve({ '*': links() });
    const urls = targets.map((target) => site.at(...target.split(/(\/.*)/, 2)));
    site.routes['/docs/start'] = links(...urls);
    const { pages, skips } = await collect(site.at('a.test', '/docs/start'), { scope });
    expect(
      pages
        .slice(1)
        .map((page) => page.url)
        .sort(),
    ).toEqual(urls.slice(0, count).sort());
    expect(skips).toMatchObject(urls.slice(count).map((url) => ({ url, reason: 'scope' })));
  });

  it.each(['www.a.test', 'b.test'])('takes in %s when the seed redirects there', async (name) => {
    const site = await serve({ '/': () => redirect(site.at(name, '/en/')), '/en/': links('/about'), '*': links() });
    expect((await collect(site.at('a.test'))).paths).toEqual(['/about', '/en/']);
  });

  it('stays in force when a link redirects off the site', async () => {
    const other = await serve();
    const site = await serve({ '/': links('/out'), '/out': redirect(other.at('b.test', '/far')) });
    expect((await collect(site.url)).skips).toMatchObject([{ reason: 'scope', referrer: `${site.origin}/out` }]);
    expect(other.hits).toEqual([]);
  });

  it('follows a link that was met before a seed redirected to its host', async () => {
    const site = await serve({
      '/one': () => links(site.at('c.test', '/shared')),
      '/two': () => ({ ...redirect(site.at('c.test', '/')), afterMs: 300 }),
      '/': links('/shared'),
      '*': links(),
    });
    const { paths, reasons } = await collect([site.at('a.test', '/one'), site.at('b.test', '/two')]);
    expect(paths).toEqual(['/', '/one', '/shared']);
    expect(reasons).toEqual({});
  });

  it.each([
    [{ include: ['/blog/*'] }, ['/blog/a', '/blog/a?print=1']],
    [{ exclude: ['print='] }, ['/blog/a', '/shop']],
    [{ include: [/blog/g], exclude: [/\?/] }, ['/blog/a']],
    [{ include: ['*'] }, ['/blog/a', '/blog/a?print=1', '/shop']],
  ])('%o narrows and never widens', async (options, paths) => {
    const site = await serve({
      '/': () => links('/blog/a', '/blog/a?print=1', '/shop', site.at('b.test', '/blog/far')),
      '*': links(),
    });
    const { summary } = await collect(site.url, options);
    expect(site.paths).toEqual(['/', ...paths]);
    expect({ excluded: 0, ...summary.skipped }).toEqual({ scope: 1, excluded: 3 - paths.length });
  });
});

describe('maxDepth', () => {
  it('counts links and not redirects', async () => {
    const site = await serve({ '/': links('/hop'), '/hop': redirect('/1'), '/1': links('/2'), '/2': links('/3') });
    const { pages, reasons } = await collect(site.url, { maxDepth: 2 });
    expect(pages.map((page) => page.depth)).toEqual([0, 1, 2]);
    expect(reasons).toEqual({ '/3': 'depth' });
  });

  it.each([0, 800])(
    'takes the shortest way to a page, though the longer is seen first and it takes %i ms',
    async (afterMs) => {
      const site = await serve({
        '/fast': links('/step'),
        '/step': links('/page'),
        '/slow': () => ({ ...links(site.at('a.test', '/page')), afterMs: 400 }),
        '/page': { ...links('/leaf'), afterMs },
        '/leaf': links('/beyond'),
      });
      const { reasons } = await collect([site.at('a.test', '/fast'), site.at('b.test', '/slow')], { maxDepth: 2 });
      expect(site.paths.toSorted()).toEqual(['/fast', '/leaf', '/page', '/slow', '/step']);
      expect(reasons).toEqual({ '/beyond': 'depth' });
    },
  );

  it('0 gives a row for each seed, and fetches nothing else', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Disallow: /secret', 'Sitemap: /map'),
      '/a': links('/link'),
      '/a?utm_source=x': links(),
      '/b': redirect('/a'),
      '/c': redirect('/secret'),
      '/loop': redirect('/loop'),
    });
    const seeds = ['/a', '/a?utm_source=x', '/b', '/c', '/gone', '/loop', '/secret'].map((path) => site.origin + path);
    const { pages } = await collect(seeds, { maxDepth: 0, hostConcurrency: 4 });
    expect(pages.map((page) => page.requestedUrl).sort()).toEqual(seeds);
    expect(site.paths.filter((path) => /link|map|secret/.test(path))).toEqual([]);
  });
});

describe('a list of seeds', () => {
  it('has a row for a seed that is deferred', async () => {
    const site = await serve({ '/robots.txt': robots('User-agent: *', 'Crawl-delay: 3600'), '*': links() });
    const { pages, summary } = await collect([site.url, `${site.origin}/a`], { maxDepth: 0 });
    expect(pages).toMatchObject([{ status: 200 }, { error: { code: 'ERR_DEFERRED' } }]);
    expect(summary.complete).toBe(false);
  });
});

describe('maxPages', () => {
  it.each([
    [1, 8],
    [7, 1],
    [7, 8],
    [40, 8],
  ])('%i is exact with %i requests at once on each of three hosts', async (maxPages, hostConcurrency) => {
    const site = await serve({ '*': links(...numbered(30)) });
    const seeds = ['a.test', 'b.test', 'c.test'].map((name) => site.at(name));
    const { pages, summary, skips } = await collect(seeds, { maxPages, hostConcurrency });
    expect([pages.length, site.paths.length]).toEqual([maxPages, maxPages]);
    expect(summary).toMatchObject({ complete: true, skipped: { limit: skips.length } });
  });

  it('is not used up by refusals, redirects or duplicates', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Disallow: /p'),
      '/': links(...numbered(5), '/back', '/x', '/a', '/b', '/c'),
      '/back': redirect('/'),
      '*': links(),
    });
    expect((await collect(site.url, { maxPages: 3, exclude: ['/x'], hostConcurrency: 4 })).paths).toEqual([
      '/',
      '/a',
      '/b',
    ]);
  });
});

describe('skips', () => {
  it('each have a reason, once, which names the option that lifts it', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Disallow: /secret'),
      '/': () =>
        links(
          '/secret',
          site.at('b.test', '/far'),
          '/x',
          '/a/a/a/a/',
          'http://[',
          '/back',
          '/shy',
          '/1',
          'mailto:a@a.test',
        ),
      '/back': redirect('/'),
      '/shy': html('<meta name=robots content=nofollow><a href=/unfollowed>x</a>'),
      '/1': links('/2', '/secret', '/x'),
      '/2': links('/3'),
    });
    const { skips, summary } = await collect(site.url, { exclude: ['/x'], maxDepth: 2 });
    const hints = {
      robots: '`robots`',
      scope: '`scope`',
      excluded: '`exclude`',
      depth: '`maxDepth`',
      nofollow: '`robots`',
      trap: 'endless',
      invalid: 'valid',
      duplicate: 'already',
    };
    expect(skips.map((skip) => skip.reason).sort()).toEqual(Object.keys(hints).sort());
    for (const { reason, message } of skips) expect(message).toContain(hints[reason]);
    expect(summary.skipped).toEqual(Object.fromEntries(skips.map((skip) => [skip.reason, 1])));
  });

  it.each([
    ['a link', links('/page')],
    ['a redirect', redirect('/page')],
  ])('leave out a nofollow link that %s reaches later', async (_name, reply) => {
    const site = await serve({
      '/': links('/shy', '/way'),
      '/shy': html('<a href=/page>x</a>', { 'x-robots-tag': 'nofollow' }),
      '/way': reply,
      '/page': links(),
    });
    const { paths, reasons } = await collect(site.url);
    expect(paths).toContain('/page');
    expect(reasons).toEqual({});
  });

  it('leave out a page that a redirect reached within the limit', async () => {
    const site = await serve({ '/': links('/old', '/new'), '/old': redirect('/new'), '/new': links() });
    const { paths, reasons } = await collect(site.url, { maxPages: 2 });
    expect(paths).toEqual(['/', '/new']);
    expect(reasons['/new']).not.toBe('limit');
  });

  it('leave out noindex and canonical, which are only reported', async () => {
    const site = await serve({
      '/': html('<meta name=robots content=noindex><link rel=canonical href=/a><a href=/a>x</a>'),
      '/a': links(),
    });
    expect((await collect(site.url)).pages).toMatchObject([
      { noindex: true, canonical: `${site.origin}/a` },
      { noindex: false },
    ]);
  });
});

it('queues every link of a huge page, in order', async () => {
  const site = await serve({ '/': links(...numbered(12_000)), '*': links() });
  const { summary } = await collect(site.url, { maxPages: 3 });
  expect(site.paths).toEqual(['/', '/p0', '/p1']);
  expect(summary.skipped).toEqual({ limit: 11_998 });
});
