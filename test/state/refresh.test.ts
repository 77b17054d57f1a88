import { hash } from 'node:crypto';
import { Writable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pathOf } from '../support/collect.js';
import { job, readRows } from '../support/job.js';
import { html, links, redirect, robots, serve, status, text } from '../support/site.js';

/** A page that answers 304 to its own ETag, and notes that on the hit. */
function page(title, ...hrefs) {
  const body = `<title>${title}</title>${hrefs.map((href) => `<a href="${href}">x</a>`).join('')}`;
  const etag = `"${hash('sha1', body)}"`;
  return (hit) => {
    hit.unchanged = hit.headers['if-none-match'] === etag;
    return hit.unchanged ? status(304) : html(body, { etag });
  };
}

const shop = () => ({ '/': page('Home', '/a', '/b'), '/a': page('A', '/c'), '/b': page('B'), '/c': page('C') });
const ALL = ['/', '/a', '/b', '/c'];
const daily = { refresh: true, select: { name: 'title' } };
const changesOf = (rows) => Object.fromEntries(rows.map((row) => [pathOf(row), row.change]));
const sorted = (crawl) => crawl.rows().sort((one, other) => one.url.localeCompare(other.url));

/** A daily job that has had its first day. */
async function secondDay(routes = shop(), options = {}) {
  const site = await serve(routes);
  const crawl = job(site.url, { ...daily, ...options });
  await crawl.run();
  site.hits.length = 0;
  return { site, crawl, before: sorted(crawl) };
}

describe('a refresh', () => {
  it('asks with the ETag, and keeps the rows and links of unchanged pages', async () => {
    const { site, crawl, before } = await secondDay();
    expect((await crawl.run()).changes).toEqual({ new: 0, changed: 0, unchanged: 4, gone: 0 });
    expect([site.pageHits.map((hit) => hit.unchanged), sorted(crawl)]).toEqual([Array(4).fill(true), before]);
  });

  it('asks with the date', async () => {
    const date = 'Tue, 01 Dec 2020 10:00:00 GMT';
    const { site, crawl } = await secondDay({ '/': html('', { 'last-modified': date }) });
    await crawl.run();
    expect(site.pageHits[0].headers['if-modified-since']).toBe(date);
  });

  it('tells once what is new, changed and gone', async () => {
    const { site, crawl } = await secondDay();
    Object.assign(site.routes, { '/a': page('A2', '/d'), '/b': status(404), '/d': page('D') });
    const changes = crawl.file('changes.jsonl');
    await crawl.run({ changes });
    await crawl.crawler().retry();
    for (const rows of [readRows(changes), await crawl.list('changes')]) {
      expect(changesOf(rows)).toEqual({ '/a': 'changed', '/b': 'gone', '/c': 'gone', '/d': 'new' });
    }
    expect(sorted(crawl).map((row) => row.name)).toEqual(['Home', 'A2', 'D']);
    await crawl.run({ changes });
    expect(readRows(changes)).toEqual([]);
  });

  it.each([
    ['rows', { select: undefined }],
    ['selected rows', {}],
  ])("leaves a fresh crawl's %s after any change", async (_name, options) => {
    const paths = ['/', '/a', '/b', '/c', '/d'];
    // One link a page, so that the way to each does not depend on timing.
    const replies = fc.oneof(
      {
        weight: 5,
        arbitrary: fc.tuple(fc.nat(1), fc.subarray(paths, { maxLength: 1 })).map(([n, to]) => page(n, ...to)),
      },
      fc.constant(status(404)),
      fc.constantFrom(...paths).map((path) => redirect(path)),
    );
    const { site, crawl } = await secondDay(
      Object.fromEntries(paths.map((path, i) => [path, page(0, paths[i + 1] ?? '/')])),
      options,
    );
    for (const [path, reply] of fc.sample(fc.tuple(fc.constantFrom(...paths), replies), { seed: 3, numRuns: 25 })) {
      site.routes[path] = reply;
      const fresh = job(site.url, { ...daily, ...options });
      const [{ errors }] = await Promise.all([fresh.run(), crawl.run()]);
      // A redirect loop is a failure, which keeps the earlier rows.
      if (!errors.ERR_TOO_MANY_REDIRECTS) expect(sorted(crawl)).toEqual(sorted(fresh));
    }
  });

  it("corrects an unchanged page's depth and referrer", async () => {
    const { site, crawl } = await secondDay(shop(), { select: undefined });
    site.routes['/'] = page('Home', '/c');
    await crawl.run();
    expect(crawl.rows()[1]).toMatchObject({ title: 'C', depth: 1, referrer: site.url });
  });
});

describe('a bad day', () => {
  it.each([
    ['a 500', status(500)],
    ['a 403', status(403)],
    ['a dropped connection', ({ request }) => void request.socket.destroy()],
  ])('keeps the rows of a page with %s, and those behind it', async (_name, reply) => {
    const { site, crawl, before } = await secondDay();
    site.routes['/a'] = reply;
    expect(await crawl.run()).toMatchObject({ failed: 1, changes: { unchanged: 4 } });
    expect(sorted(crawl)).toEqual(before);
  });

  it('reaches the page behind a redirect that fails', async () => {
    const { site, crawl, before } = await secondDay({ ...shop(), '/': redirect('/home'), '/home': shop()['/'] });
    site.routes['/'] = status(500);
    await crawl.run();
    expect(sorted(crawl)).toEqual(before);
  });

  it('keeps the rows of a deferred host, which does not hold up the next round for ever', async () => {
    const { site, crawl, before } = await secondDay();
    site.routes['/a'] = status(429, { 'retry-after': '3600' });
    for (const round of [2, 2, 3]) {
      expect(await crawl.run({ retries: 3 })).toMatchObject({ complete: false, changes: { new: 0, gone: 0 } });
      expect([sorted(crawl), (await crawl.status()).round]).toEqual([before, round]);
    }
  });

  it('refreshes the healthy hosts on each day that another is down, and keeps the rows of that one', async () => {
    const [healthy, down] = [await serve(shop()), await serve(shop())];
    const crawl = job([healthy.at('healthy.test'), down.at('down.test')], daily);
    await crawl.run();
    down.routes['/'] = status(503, { 'retry-after': '3600' });
    for (const day of [2, 3, 4, 5]) {
      healthy.routes['/c'] = page(`C${day}`);
      if (day === 4) await crawl.crawler().retry();
      expect(await crawl.run({ retries: 3 })).toMatchObject({ complete: false, changes: { changed: 1, gone: 0 } });
      expect(sorted(crawl).map((row) => row.name)).toEqual(['Home', 'A', 'B', 'C', 'Home', 'A', 'B', `C${day}`]);
    }

    healthy.hits.length = 0;
    await crawl.interrupt('stop', 1, { parser: 'htmlparser2' });
    await crawl.run();
    expect([healthy.paths.sort(), (await crawl.status()).round]).toEqual([ALL, 6]);
  });

  it('starts the next round after a run that only wrote the output was cut short', async () => {
    const { crawl } = await secondDay();
    await crawl.crawler({ refresh: false }).run([], { signal: AbortSignal.abort() });
    expect((await crawl.run()).changes).toMatchObject({ unchanged: 4 });
  });

  it('goes on with a finished crawl that was widened and then interrupted', async () => {
    const { site, crawl } = await secondDay(shop(), { maxPages: 1 });
    await crawl.interrupt('stop', 1, { refresh: false, maxPages: 9 });
    await crawl.run({ maxPages: 9 });
    expect([site.paths.sort(), (await crawl.status()).round]).toEqual([ALL.slice(1), 1]);
  });

  it('drops nothing for want of seeds, and nor does a retry then', async () => {
    const { crawl, before } = await secondDay();
    await crawl.crawler().run([]);
    await crawl.crawler().retry();
    expect(sorted(crawl)).toEqual(before);
  });

  it.each(['stop', 'abort'])('keeps every row through %s, and goes on', async (how) => {
    const { site, crawl } = await secondDay();
    Object.assign(site.routes, { '/': page('Home2', '/a'), '/c': page('C2') });
    await crawl.interrupt(how, 1);
    expect(crawl.paths()).toEqual(ALL);
    expect((await crawl.run()).changes).toEqual({ new: 0, changed: 2, unchanged: 1, gone: 1 });
    expect(sorted(crawl).map((row) => row.name)).toEqual(['Home2', 'A', 'C2']);
  });

  it('starts no new round while the changes are unwritten', async () => {
    const { site, crawl } = await secondDay();
    site.routes['/b'] = page('B2');
    const broken = new Writable({ write: (_chunk, _encoding, done) => done(new Error('pipe closed')) });
    await expect(crawl.run({ changes: broken })).rejects.toMatchObject({ code: 'ERR_OUTPUT' });
    await crawl.run({ changes: crawl.file('changes.jsonl') });
    expect(changesOf(readRows(crawl.file('changes.jsonl')))).toEqual({ '/b': 'changed' });
  });
});

describe('with a sitemap', () => {
  function sitemap(origin, dates) {
    const entries = Object.entries(dates).map(
      ([path, day]) => `<url><loc>${origin}${path}</loc><lastmod>${day}</lastmod></url>`,
    );
    return text(`<urlset>${entries.join('')}</urlset>`);
  }

  const listed = (origin) => ({
    '/robots.txt': robots(`Sitemap: ${origin}/map.xml`),
    '/map.xml': sitemap(origin, { '/a': '2020-01-01', '/b': '2020-01-01' }),
    '*': links(),
  });

  it.each([
    [false, ['/', '/map.xml', '/a', '/b']],
    [true, ['/', '/map.xml', '/b']],
  ])('and trustLastmod %s, asks for %j', async (trustLastmod, paths) => {
    const { site, crawl, before } = await secondDay(listed);
    site.routes['/map.xml'] = sitemap(site.origin, { '/a': '2020-01-01', '/b': '2020-01-02' });
    await crawl.run({ trustLastmod });
    expect([site.paths, sorted(crawl)]).toEqual([paths, before]);
  });

  it('that fails, keeps its pages until it is back', async () => {
    const { site, crawl, before } = await secondDay(listed);
    site.routes['/map.xml'] = status(500);
    expect(await crawl.run()).toMatchObject({ complete: false, deferred: 1 });
    expect(sorted(crawl)).toEqual(before);
    site.routes['/map.xml'] = sitemap(site.origin, { '/a': '2020-01-01' });
    expect(await crawl.run()).toMatchObject({ complete: true, changes: { gone: 1 } });
  });
});
