import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { crawl, parseRows, start } from './support/cli.js';
import { html, scratch, serve, status } from './support/site.js';

const page = (name, ...hrefs) => html(`<h1>${name}</h1>${hrefs.map((href) => `<a href="${href}">x</a>`).join('')}`);

/** A crawl that has scraped a shop, where /b failed. */
async function crawled(flags = []) {
  const site = await serve({ '/': page('Home', '/a', '/b', '/no'), '/a': page('A'), '/b': status(403) });
  const path = scratch();
  const args = [
    site.url,
    '--state',
    'shop.db',
    '--out',
    'out.jsonl',
    '--select',
    'name=h1',
    '--exclude',
    '/no',
    ...flags,
  ];
  const again = (...more) => crawl([...args, ...more], { cwd: path() });
  return {
    site,
    path,
    again,
    first: await again(),
    run: (...words) => start(words, { cwd: path() }).done,
    names: () =>
      parseRows(readFileSync(path('out.jsonl'), 'utf8'))
        .map(({ name }) => name)
        .sort(),
  };
}

it('lists the failures, and points from a finished state to --refresh', async () => {
  const { site, first, again, names } = await crawled();
  expect(first.stderr).toContain(`First failures:\n  ${site.url}b (403)`);
  expect(first.stderr).toContain('mannerly retry shop.db');

  const requests = site.hits.length;
  const { code, stderr } = await again();
  expect([code, site.hits.length, names()]).toEqual([0, requests, ['A', 'Home']]);
  expect(stderr).toMatch(/shop.db holds a finished crawl of 2 pages.*--refresh/);
});

it('says what a refresh found', async () => {
  const { site, again, names, run } = await crawled();
  Object.assign(site.routes, { '/': page('Start', '/b', '/c'), '/c': page('C') });
  const { stdout, stderr } = await again('--refresh', '--changes', '-');
  expect(stderr).toContain('1 new, 1 changed, 1 gone');
  expect(names()).toEqual(['C', 'Start']);
  expect(
    parseRows(stdout)
      .map(({ change }) => change)
      .sort(),
  ).toEqual(['changed', 'gone', 'new']);
  expect((await run('export', 'shop.db', '--what', 'changes')).stdout).toBe(stdout);
});

it('shows the status to people and to programs', async () => {
  const { run } = await crawled();
  expect((await run('status', 'shop.db')).stdout).toMatch(/^Finished: 2 pages and 1 failure\./);
  const { stdout } = await run('status', '--state', 'shop.db', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ finished: true, pages: 2, failed: 1, queued: 0 });
});

it('exports each list, and replaces a file of yours only with --overwrite', async () => {
  const { site, path, run } = await crawled();
  const urls = async (what) => parseRows((await run('export', 'shop.db', '--what', what)).stdout).map(({ url }) => url);
  expect([await urls('failed'), await urls('skipped')]).toEqual([[`${site.url}b`], [`${site.url}no`]]);

  writeFileSync(path('mine.csv'), 'mine');
  const refused = await run('export', 'shop.db', '--out', 'mine.csv');
  expect([refused.code, readFileSync(path('mine.csv'), 'utf8')]).toEqual([2, 'mine']);
  expect(refused.stderr).toContain('--overwrite');
  await run('export', 'shop.db', '--out', 'mine.csv', '--overwrite');
  expect(readFileSync(path('mine.csv'), 'utf8')).toContain(`${site.url}a,A`);
});

it("retries the failures alone, with the crawl's selectors, name and private origin", async () => {
  const { site, run, names } = await crawled(['--user-agent', 'ShopBot/1']);
  site.routes['/b'] = page('B');
  const { code } = await run('retry', 'shop.db', '--out', 'out.jsonl');
  expect([code, site.paths.slice(3), names()]).toEqual([0, ['/b'], ['A', 'B', 'Home']]);
  expect(site.hits.at(-1).headers['user-agent']).toBe('ShopBot/1');
});

it('asks a retry for the headers that the state did not keep', async () => {
  const { site, run } = await crawled(['-H', 'Cookie: secret']);
  site.routes['/b'] = page('B');
  expect(await run('retry', 'shop.db')).toMatchObject({ code: 2, stderr: expect.stringContaining('--header') });
  const retried = await run('retry', 'shop.db', '-H', 'Cookie: secret');
  expect(retried).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('mannerly export shop.db') });
});

it.each([
  [['--state', 'mine.txt'], 'mine.txt'],
  [['--out', 'mine.txt'], '--overwrite'],
  [['--select', 'link=a@href'], '--refresh'],
])('refuses %j as a wrong call, and touches nothing', async (flags, message) => {
  const { site, path, again, names } = await crawled();
  writeFileSync(path('mine.txt'), 'mine');
  expect(await again(...flags)).toMatchObject({ code: 2, stderr: expect.stringMatching(`error: .*${message}`) });
  expect([readFileSync(path('mine.txt'), 'utf8'), names(), site.paths.length]).toEqual(['mine', ['A', 'Home'], 3]);
});

it('names flags in the skipped and failed rows that it writes', async () => {
  const { site, path, run } = await crawled(['--skipped', 'skipped.csv', '--max-redirects', '0']);
  site.routes['/b'] = status(302, { location: '/c' });
  await run('retry', 'shop.db');
  const exported = async (what) => (await run('export', 'shop.db', '--what', what)).stdout;
  for (const rows of [readFileSync(path('skipped.csv'), 'utf8'), await exported('skipped')])
    expect(rows).toContain('--include or --exclude leaves it out');
  expect(await exported('failed')).toContain('--max-redirects');
});

it('names flags in the row of a page that failed', async () => {
  const site = await serve({ '/': page('Home') });
  const { stdout } = await crawl([site.url, '--max-body-bytes', '1']);
  expect(parseRows(stdout)[0].error.message).toContain('--max-body-bytes');
});

it('counts a 5xx among the URLs that a retry is for', async () => {
  const [site, cwd] = [await serve({ '/': page('Home', '/a'), '/a': status(500) }), scratch()()];
  const { stderr } = await crawl([site.url, '--state', 'site.db', '--retries', '0'], { cwd });
  expect(stderr).toContain('mannerly retry site.db');
  expect((await start(['retry', 'site.db'], { cwd }).done).stderr).toContain('Retrying 1 failed URL');
});

it('says how to fetch what a refresh deferred', async () => {
  const { site, again } = await crawled();
  site.routes['/a'] = status(429, { 'retry-after': '3600' });
  expect(await again('--refresh')).toMatchObject({ code: 3, stderr: expect.stringContaining('without --refresh') });
});
