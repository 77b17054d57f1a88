import { readFileSync } from 'node:fs';
import { crawl, createCrawler } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/collect.js';
import { html, links, onLoopback, redirect, robots, scratch, serve, text } from '../support/site.js';

const headers = {
  Authorization: 'Bearer hunter2',
  Cookie: 'key=hunter2',
  'X-Key': 'hunter2',
  From: 'me@a.test',
  'Accept-Language': 'cy',
};
const sawSecret = (hit) => JSON.stringify(hit.headers).includes('hunter2');
const withLogin = (url, login = 'me:hunter2') => url.replace('//', `//${login}@`);

describe('credentials', () => {
  it('go to the seed and its www twin, robots.txt included, and by no way to anyone else', async () => {
    const other = await serve({ '*': links() });
    const site = await serve({
      '/robots.txt': robots(`Sitemap: ${other.at('maps.test', '/map')}`),
      '/': () => links(site.at('www.a.test', '/twin'), other.at('a.test', '/port'), other.at('sub.a.test'), '/out'),
      '/out': redirect(other.at('b.test')),
    });
    await collect(site.at('a.test'), { headers, scope: 'all' });
    expect(site.hits.map(sawSecret)).toEqual(Array(5).fill(true));
    expect(other.hits.map(sawSecret)).toEqual(Array(8).fill(false));
    for (const hit of other.hits) expect(hit.headers).toMatchObject({ from: 'me@a.test', 'accept-language': 'cy' });
  });

  it.each(['/', '/robots.txt'])('stay behind when %s of the seed redirects elsewhere', async (path) => {
    const other = await serve({ '*': links('/a') });
    const site = await serve({ [path]: redirect(other.at('b.test')) });
    await collect(withLogin(site.at('a.test')), { headers });
    expect(other.paths).toContain('/');
    expect(other.hits.filter((hit) => sawSecret(hit) || hit.headers.authorization)).toEqual([]);
  });

  it('in a URL become Basic authorization, and reach no row, skip or summary', async () => {
    const site = await serve({ '/': redirect('/a'), '/a': links('/b', '/x', '/loop'), '/loop': redirect('/loop') });
    const path = scratch();
    const crawler = createCrawler({ ...onLoopback, out: path('out'), skipped: path('skipped'), exclude: ['/x'] });
    const summary = await crawler.run(withLogin(site.url, 'm%C3%A9:hunter2%40'));
    const basic = Buffer.from('mé:hunter2@').toString('base64');
    expect(new Set(site.hits.map((hit) => hit.headers.authorization))).toEqual(new Set([`Basic ${basic}`]));
    const told = [readFileSync(path('out')), readFileSync(path('skipped')), JSON.stringify(summary)].join();
    expect(told).toContain('/loop');
    expect(told).not.toMatch(new RegExp(`hunter2|${basic}`));
  });

  it('in the URL of an added sitemap are sent for it', async () => {
    const site = await serve({ '/map': text('') });
    await collect([], { extraSitemaps: [withLogin(`${site.origin}/map`)] });
    expect(site.pageHits.map((hit) => hit.headers.authorization)).toEqual([`Basic ${btoa('me:hunter2')}`]);
  });

  it.each([
    ['a seed of another scheme', 'ftp://me:hunter2@a.test/', {}],
    ['a seed with a slash in its password', 'https://me:hunter2/x@a.test/', {}],
    ['a header', [], { headers: { authorization: 'hunter2\n' } }],
    ['a sitemap', [], { extraSitemaps: ['ftp://me:hunter2@a.test/'] }],
  ])('stay out of the error for %s', (_name, seeds, options) => {
    expect(() => crawl(seeds, options)).toThrow(/^(?!.*hunter2)/s);
  });

  it.each(['Authorization', 'Cookie'])('in %s must be given per host when seeds are on several', async (name) => {
    const site = await serve();
    const seeds = [site.at('a.test'), site.at('b.test')];
    await expect(collect(seeds, { headers: { [name]: 'hunter2' } })).rejects.toThrow('`hosts`');
    expect(site.hits).toEqual([]);
    await collect(seeds, { hosts: { 'a.test': { headers: { [name]: 'hunter2' } } } });
    expect(site.hits.filter(sawSecret).map((hit) => hit.headers.host)).toEqual(Array(2).fill(`a.test:${site.port}`));
  });
});

describe('cookies', () => {
  const cookiesAt = (site) => site.pageHits.map((hit) => hit.headers.cookie);

  it('that a hop sets, changes or removes are right on the next', async () => {
    const site = await serve({
      '/': redirect('/a', 302, { 'set-cookie': ['id=1', '=;;', 'elsewhere=1; Path=/x'] }),
      '/a': redirect('/b', 302, { 'set-cookie': 'id=2' }),
      '/b': redirect('/c', 302, { 'set-cookie': 'id=; Max-Age=0' }),
    });
    await collect(site.url);
    expect(cookiesAt(site)).toEqual([undefined, 'id=1', 'id=2', undefined]);
  });

  it("join the user's own, and replace one of the same name", async () => {
    const site = await serve({ '/': redirect('/a', 302, { 'set-cookie': 'id=new' }) });
    await collect(site.url, { headers: { cookie: 'id=old; lang=cy' } });
    expect(cookiesAt(site)).toEqual(['id=old; lang=cy', 'lang=cy; id=new']);
  });

  it.each([
    ['id=1; Domain=a.co.uk', 'sub.a.co.uk', 'id=1'],
    ['id=1', 'sub.a.co.uk', undefined],
    ['id=1; Domain=co.uk', 'b.co.uk', undefined],
    ['id=1; Domain=b.co.uk', 'b.co.uk', undefined],
  ])('"%s" from a.co.uk reaches %s as %s', async (cookie, name, sent) => {
    const site = await serve({ '/': () => redirect(site.at(name, '/a'), 302, { 'set-cookie': cookie }) });
    await collect(site.at('a.co.uk'));
    expect(cookiesAt(site)).toEqual([undefined, sent]);
  });

  it('are not shared between crawls', async () => {
    const site = await serve({ '/': html('', { 'set-cookie': 'id=1' }) });
    await collect(site.url);
    await collect(site.url);
    expect(cookiesAt(site)).toEqual([undefined, undefined]);
  });
});
