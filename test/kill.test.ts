import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseRows, start, until } from './support/cli.js';
import { html, scratch, serve, status } from './support/site.js';

/** For a long run: KILL_SEEDS=50 npx vitest run test/kill.test.ts */
const SEEDS = Array.from({ length: Number(process.env.KILL_SEEDS ?? 1) }, (_, index) => index + 1);
const PAGES = 300;
const KILLS = 6;

/** A tree of pages with two products each. In the second edition every third page has changed and ten are gone. */
async function serveShop() {
  const shop = { edition: 1, onHit: () => {} };
  const ids = () => Array.from({ length: shop.edition === 1 ? PAGES : PAGES - 10 }, (_, id) => id);
  const title = (id) => `Page ${id}, "edition" ${id % 3 === 0 ? shop.edition : 1}`;
  const products = (id) => [`${title(id)}: café`, `${title(id)}: tea`];
  const site = await serve({
    '*': ({ path, headers }) => {
      shop.onHit();
      const id = Number(path.slice(1));
      if (id >= ids().length) return status(404);
      const children = [1, 2, 3].map((nth) => id * 3 + nth).filter((child) => child < ids().length);
      const etag = `"${id % 3 === 0 ? shop.edition : 1}-${children.length}"`;
      if (headers['if-none-match'] === etag) return { ...status(304, { etag }), afterMs: 2 };
      const items = products(id).map((name) => `<li><b>${name}</b></li>`);
      const anchors = [0, ...children].map((target) => `<a href="/${target}">x</a>`);
      return { ...html(`<title>${title(id)}</title>${items.join('')}${anchors.join('')}`, { etag }), afterMs: 2 };
    },
  });
  return Object.assign(shop, { site, titles: () => ids().map(title), products: () => ids().flatMap(products) });
}

const JSON_LINES = {
  name: 'JSON Lines',
  flags: ['--out', 'rows'],
  read: (text) => parseRows(text).map(({ title }) => title),
  expected: (shop) => shop.titles(),
};
const CSV = {
  name: 'CSV',
  flags: ['--out', 'rows', '--format', 'csv', '--each', 'li', '--select', 'name=b'],
  read: (text) => parse(text, { columns: true, bom: true }).map(({ name }) => name),
  expected: (shop) => shop.products(),
};

async function setUp({ flags, read, expected }) {
  const shop = await serveShop();
  const path = scratch();
  const args = [
    'crawl',
    `${shop.site.url}0`,
    '--state',
    'shop.db',
    '--delay',
    '0',
    '--host-concurrency',
    '2',
    ...flags,
  ];
  return {
    shop,
    path,
    launch: (more = [], options = {}) => start([...args, ...more], { cwd: path(), ...options }),
    /** Resolves when the shop has had this many more requests. */
    requests(count) {
      const target = shop.site.pageHits.length + count;
      return new Promise((resolve) => {
        shop.onHit = () => shop.site.pageHits.length >= target && resolve();
      });
    },
    expectEachRowOnce: () => expect(read(readFileSync(path('rows'), 'utf8')).sort()).toEqual(expected(shop).sort()),
  };
}

/** A moment is some time after a number of requests, or else after the start, while the files are being opened. */
const moments = fc.oneof(
  { weight: 3, arbitrary: fc.record({ after: fc.integer({ min: 1, max: 100 }), ms: fc.nat(20) }) },
  { weight: 1, arbitrary: fc.record({ after: fc.constant(0), ms: fc.integer({ min: 150, max: 600 }) }) },
);

async function killOften({ launch, requests }, seed, flags) {
  let kills = 0;
  for (const { after, ms } of fc.sample(fc.noBias(moments), { seed, numRuns: KILLS })) {
    const { child, done } = launch(flags);
    await Promise.race([done, Promise.resolve(after && requests(after)).then(() => sleep(ms))]);
    child.kill('SIGKILL');
    const { code, stderr } = await done;
    if (code !== null) expect(code, stderr).toBe(0);
    else kills++;
  }
  expect(kills).toBeGreaterThan(0);
  expect(await launch(flags).done).toMatchObject({ code: 0 });
}

describe.each([JSON_LINES, CSV])('in $name', { timeout: 120_000 }, (format) => {
  it.each(SEEDS)('kill -9 loses and doubles no row, in a crawl or in its refresh: seed %i', async (seed) => {
    const job = await setUp(format);
    await killOften(job, seed, []);
    job.expectEachRowOnce();
    expect(job.shop.site.pageHits.length).toBeLessThan(2 * PAGES);

    job.shop.edition = 2;
    await killOften(job, -seed, ['--refresh']);
    job.expectEachRowOnce();
  });

  it('a full disk is exit 1 with the reason, and the same command then completes', async () => {
    const { shop, launch, expectEachRowOnce } = await setUp(format);
    const { code, stderr } = await launch([], { maxFileKiB: 200 }).done;
    expect(code).toBe(1);
    expect(stderr).toMatch(/error: The state shop.db cannot be read or written.*run the crawl again\.\n$/);
    expect(shop.site.pageHits.length).toBeLessThan(PAGES);

    expect(await launch().done).toMatchObject({ code: 0 });
    expectEachRowOnce();
  });
});

it('Ctrl-C finishes the work in hand, so that no page is fetched twice', async () => {
  const { shop, launch, requests, expectEachRowOnce } = await setUp(JSON_LINES);
  const { child, done } = launch();
  await requests(50);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('run the same command again') });

  const resumption = `Resuming from shop.db: ${shop.site.pageHits.length} pages so far`;
  expect(await launch().done).toMatchObject({ code: 0, stderr: expect.stringContaining(resumption) });
  expectEachRowOnce();
  expect(shop.site.pageHits).toHaveLength(PAGES);
});

it('refuses a second crawl on a state in use, and still shows its status', async () => {
  const { shop, path, launch, expectEachRowOnce } = await setUp(JSON_LINES);
  const gate = { isOpen: false };
  shop.site.routes['/20'] = (hit) => until(() => gate.isOpen).then(() => shop.site.routes['*'](hit));
  const first = launch();
  await until(() => shop.site.paths.includes('/20'));

  expect(await launch().done).toMatchObject({ code: 2, stderr: expect.stringMatching(/error: .*another crawl/i) });
  expect((await start(['status', path('shop.db')]).done).stdout).toMatch(/^Unfinished/);
  gate.isOpen = true;
  expect(await first.done).toMatchObject({ code: 0 });
  expectEachRowOnce();
  expect(shop.site.pageHits).toHaveLength(PAGES);
});
