import { describe, expect, it } from 'vitest';
import { collect } from '../support/collect.js';
import { links, numbered, redirect, robots, serve, status } from '../support/site.js';

describe('URL identity', () => {
  it.each([
    [['/a#one', '/a#two', '/./a'], ['/a']],
    [['/a?utm_source=x&id=1', '/a?id=1', '/a?id=1&gclid=2'], ['/a?utm_source=x&id=1']],
    [['/%7ea', '/~a'], ['/%7ea']],
    [
      ['/a', '/A', '/a/', '/a?id=1'],
      ['/a', '/A', '/a/', '/a?id=1'],
    ],
    [
      ['/a?sid=1&id=1', '/a?id=1&sid=2', '/a?id=2'],
      ['/a?sid=1&id=1', '/a?id=2'],
    ],
  ])('%j is requested as %j', async (hrefs, paths) => {
    const site = await serve({ '/robots.txt': robots('Clean-param: sid'), '/': links(...hrefs), '*': links() });
    await collect(site.url);
    expect(site.paths).toEqual(['/', ...paths]);
  });

  it.each([
    ['polite', 1],
    ['yandex', 1],
    ['google', 6],
  ])('is checked again once the rules are known: %s makes %i requests', async (engine, count) => {
    const site = await serve({ '/robots.txt': robots('Clean-param: sid'), '*': links() });
    const { pages } = await collect(numbered(6, `${site.url}?sid=`), { engine, hostConcurrency: 4 });
    expect([pages.length, site.paths.length]).toEqual([count, count]);
  });

  it('does not let a disallowed spelling hide an allowed one', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Disallow: /*utm_'),
      '/': links('/a?utm_source=x', '/a'),
      '*': links(),
    });
    expect((await collect(site.url)).paths).toEqual(['/', '/a']);
  });

  it('does not let an excluded spelling hide an included one', async () => {
    const site = await serve({ '/': links('/a?utm_source=x', '/a'), '*': links() });
    expect((await collect(site.url, { exclude: ['utm_'] })).paths).toEqual(['/', '/a']);
  });
});

describe('a redirect', () => {
  it.each([301, 302, 303, 307, 308])('by %i gives one row, whose links start from the final URL', async (code) => {
    const site = await serve({ '/': redirect('/new/#top', code), '/new/': links('a'), '*': links() });
    expect((await collect(site.url)).pages).toMatchObject([
      { url: `${site.origin}/new/`, requestedUrl: site.url, status: 200 },
      { url: `${site.origin}/new/a` },
    ]);
  });

  it('asks the rules of the origin that it leads to', async () => {
    const other = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /') });
    const site = await serve({ '/': redirect(other.at('b.test', '/page')) });
    expect((await collect(site.url)).reasons).toEqual({ '/page': 'robots' });
    expect(other.paths).toEqual([]);
  });

  it.each([
    ['Latin-1', '/caf\xe9', '/caf%E9'],
    ['UTF-8', '/caf\xc3\xa9?q=\xc3\xa9', '/caf%C3%A9?q=%C3%A9'],
  ])('keeps raw %s bytes in Location', async (_name, location, path) => {
    const raw = Buffer.from(
      `HTTP/1.1 302 Found\r\nlocation: ${location}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n`,
      'latin1',
    );
    const site = await serve({ '/': ({ request }) => void request.socket.end(raw) });
    await collect(site.url);
    expect(site.paths).toEqual(['/', path]);
  });

  it.each([
    ['itself', ['/a', '/a']],
    ['a reordered query', ['/a?x=1&y=2', '/a?y=2&x=1']],
    ['a URL without tracking', ['/a?utm_source=x', '/a']],
    ['a gate and back', ['/a', '/gate', '/a']],
  ])('to %s is followed', async (_name, chain) => {
    const site = await serve({ '*': () => (chain[site.paths.length] ? redirect(chain[site.paths.length]) : links()) });
    expect((await collect(site.origin + chain[0])).pages).toMatchObject([{ status: 200 }]);
    expect(site.paths).toEqual(chain);
  });

  it.each([
    [undefined, 11],
    [0, 1],
  ])('in a loop, with maxRedirects %s, fails after %i requests', async (maxRedirects, count) => {
    const site = await serve({
      '/a': () => redirect(site.at('b.test', '/b')),
      '/b': () => redirect(site.at('a.test', '/a')),
    });
    const { pages } = await collect(site.at('a.test', '/a'), { maxRedirects });
    expect(pages).toMatchObject([{ error: { code: 'ERR_TOO_MANY_REDIRECTS' } }]);
    expect(site.paths).toHaveLength(count);
  });

  it('past the limit does not cost the row of the page that it leads to', async () => {
    const site = await serve({
      '/': links('/old', '/new'),
      '/old': redirect('/mid'),
      '/mid': redirect('/new'),
      '/new': links(),
    });
    const { pages } = await collect(site.url, { maxRedirects: 1 });
    expect(pages.map((page) => page.error?.code ?? page.status)).toEqual([200, 'ERR_TOO_MANY_REDIRECTS', 200]);
  });

  it.each([
    [redirect('mailto:a@a.test'), { error: { code: 'ERR_INVALID_URL' } }],
    [redirect('http://['), { error: { code: 'ERR_INVALID_URL' } }],
    [status(302), { status: 302 }],
  ])('that leads nowhere costs one page: %j', async (reply, row) => {
    const site = await serve({ '/': reply });
    expect((await collect(site.url)).pages).toMatchObject([row]);
  });

  it.each([1, 8])('from many URLs to one page fetches it once, at %i requests at once', async (hostConcurrency) => {
    const site = await serve({
      '/': links(...numbered(40), '/end'),
      '/end': { ...links(), afterMs: 20 },
      '*': () => redirect(site.at('a.test', '/end')),
    });
    const { paths } = await collect([site.at('a.test'), site.at('b.test')], {
      hostConcurrency,
      exclude: [/b\.test.*end/],
    });
    expect(paths).toEqual(['/', '/', '/end']);
    expect(site.paths.filter((path) => path === '/end')).toHaveLength(1);
  });

  it('between two URLs in flight does not deadlock', async () => {
    const site = await serve({ '/a': { ...redirect('/b'), afterMs: 5 }, '/b': redirect('/a') });
    const { summary } = await collect([`${site.origin}/a`, `${site.origin}/b`], { hostConcurrency: 2 });
    expect(Object.keys(summary.errors)).toEqual(['ERR_TOO_MANY_REDIRECTS']);
  });
});
