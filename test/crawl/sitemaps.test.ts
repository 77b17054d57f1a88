import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/collect.js';
import { html, links, numbered, redirect, robots, serve, status, text } from '../support/site.js';

const listing =
  (root, item) =>
  (...urls) =>
    text(`<${root}>${urls.map((url) => `<${item}><loc>${url}</loc></${item}>`).join('')}</${root}>`);
const urlset = listing('urlset', 'url');
const index = listing('sitemapindex', 'sitemap');
const naming = (...urls) => ({
  '/robots.txt': robots('User-agent: *', 'Disallow: /secret', ...urls.map((url) => `Sitemap: ${url}`)),
  '*': links(),
});

describe('sitemaps', () => {
  it('come after linked pages, a file at a time, at depth 1 and with no row of their own', async () => {
    const site = await serve((origin) => ({
      ...naming('/m1', '/m2'),
      '/': links('/a'),
      '/a': links('/b'),
      '/m1': urlset(`${origin}/x`, `${origin}/a`),
      '/m2': urlset(`${origin}/y`),
    }));
    const { pages } = await collect(site.url);
    expect(site.paths).toEqual(['/', '/a', '/b', '/m1', '/x', '/m2', '/y']);
    expect(pages.slice(3)).toMatchObject([{ depth: 1, referrer: `${site.origin}/m1` }, { depth: 1 }]);
  });

  it('may live on another host, and feed only what scope and rules allow', async () => {
    const store = await serve({
      ...naming('/own'),
      '/map': () => urlset(`${site.origin}/x`, `${site.origin}/secret`, store.at('cdn.test', '/far')),
    });
    const site = await serve(naming(store.at('cdn.test', '/map')));
    const { paths, reasons } = await collect(site.url);
    expect([paths, reasons, store.paths]).toEqual([['/', '/x'], { '/secret': 'robots', '/far': 'scope' }, ['/map']]);
  });

  it.each([
    ['gzipped text', (url) => gzipSync(`${url}\n`)],
    [
      'prefixed XML',
      (url) =>
        `<s:urlset xmlns:s="http://www.sitemaps.org/schemas/sitemap/0.9"><s:url><s:loc>${url}</s:loc></s:url></s:urlset>`,
    ],
    ['RSS', (url) => `<rss><channel><item><link>${url}</link></item></channel></rss>`],
    ['Atom', (url) => `<feed><entry><link href="${url}"/></entry></feed>`],
  ])('in %s are known by their bytes, behind a redirect', async (_name, bodyOf) => {
    const site = await serve((origin) => ({
      ...naming('/map'),
      '/map': redirect('/map.png'),
      '/map.png': { body: bodyOf(`${origin}/x`), headers: { 'content-type': 'image/png' } },
    }));
    expect((await collect(site.url)).paths).toEqual(['/', '/x']);
  });

  it.each([
    ['none is named', [], {}, ['/']],
    ['they are switched off', ['/map'], { sitemaps: false }, ['/']],
    ['the limit is covered', ['/map'], { maxPages: 1 }, ['/']],
    ['the first covers the limit', ['/map', '/more'], { maxPages: 2, hostConcurrency: 4 }, ['/', '/map', '/p0']],
    ['robots.txt disallows them', ['/secret.xml'], {}, ['/']],
  ])('are left alone when %s', async (_name, named, options, paths) => {
    const site = await serve((origin) => ({ ...naming(...named), '/map': urlset(...numbered(5, `${origin}/p`)) }));
    await collect(site.url, options);
    expect(site.paths).toEqual(paths);
  });

  it('can be added', async () => {
    const site = await serve((origin) => ({ '/map': urlset(`${origin}/x`), '*': links() }));
    expect((await collect(site.url, { sitemaps: false, extraSitemaps: [`${site.origin}/map`] })).paths).toEqual([
      '/',
      '/x',
    ]);
  });

  it.each([
    [5, ['/', '/x'], []],
    [6, ['/'], ['ERR_SITEMAP_TOO_LARGE']],
  ])('under %i indexes, which loop, give %j', async (depth, expected, codes) => {
    const site = await serve((origin) => ({
      ...naming('/m0'),
      ...Object.fromEntries(
        numbered(depth, '/m').map((path, i) => [path, index(`${origin}/m0`, `${origin}/m${i + 1}`)]),
      ),
      [`/m${depth}`]: urlset(`${origin}/x`),
    }));
    const { paths, warnings } = await collect(site.url);
    expect([paths, warnings.map((warning) => warning.code)]).toEqual([expected, codes]);
    expect(new Set(site.paths).size).toBe(site.paths.length);
  });

  it.each([
    [status(404), 'ERR_STATUS'],
    [html('<!doctype html><html><title>Oops</title></html>'), 'ERR_NOT_A_SITEMAP'],
    [redirect('/bad'), 'ERR_TOO_MANY_REDIRECTS'],
  ])('that are broken cost a warning and nothing else: %j', async (reply, code) => {
    const site = await serve((origin) => ({ ...naming('/bad', '/map'), '/bad': reply, '/map': urlset(`${origin}/x`) }));
    expect(await collect(site.url)).toMatchObject({
      paths: ['/', '/x'],
      warnings: [{ code }],
      summary: { complete: true, failed: 0 },
    });
  });
});
