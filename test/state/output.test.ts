import { existsSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { text as drain } from 'node:stream/consumers';
import { createCrawler, exportCrawl } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { job, readText } from '../support/job.js';
import { links, numbered, onLoopback, scratch, serve } from '../support/site.js';

/** Emits each item from a page of its own, one after the other. */
async function chain(items) {
  const site = await serve({ '*': links() });
  const routes = {
    default({ data = 0, emit, follow }) {
      emit(items[data]);
      if (data + 1 < items.length) follow(new URL(`/${data + 1}`, site.url), { data: data + 1 });
    },
  };
  return { url: site.url, routes };
}

async function written(items, out, more = {}) {
  const { url, routes } = await chain(items);
  await createCrawler({ ...onLoopback, routes, out, ...more }).run(url);
  return out;
}

const fileOf = async (items, name) => readText(await written(items, scratch()(name)));

it('writes one line of JSON an item, with no raw control character', async () => {
  expect(await fileOf([{ a: 'x\ny\x9b🕷' }, [1], null], 'out.jsonl')).toBe('{"a":"x\\ny\\u009b🕷"}\n[1]\nnull\n');
});

describe('CSV', () => {
  const late = [{ a: 1 }, { b: 'x,"y"\nz' }, { c: { d: [1] }, a: null }];
  const table = 'a,b,c\n1,,\n,"x,""y""\nz",\n,,"{""d"":[1]}"\n';

  it('keeps late columns in a file', async () => expect(await fileOf(late, 'out.CSV')).toBe(table));

  it('keeps late columns in a stream', async () => {
    expect(await drain((await written(late, new PassThrough(), { format: 'csv' })).end())).toBe(table);
  });

  it('has one header and no torn row after a resume', async () => {
    const { url, routes } = await chain(late);
    const crawl = job(url, { routes, out: 'out.csv' });
    await crawl.run({ maxPages: 2 });
    writeFileSync(crawl.out, readText(crawl.out).slice(0, -5));
    await crawl.run();
    expect(readText(crawl.out)).toBe(table);
  });

  it.each([
    ['=1+1', "'=1+1"],
    [' @SUM(A1)', "' @SUM(A1)"],
    ['-2+3', "'-2+3"],
    ['x;=1', '"x;=1"'],
    ['-2.5', '-2.5'],
    [-3, '-3'],
  ])('writes %j as %s, in the header too', async (value, cell) => {
    expect(await fileOf([{ [value]: value }], 'out.csv')).toBe(`${cell}\n${cell}\n`);
  });
});

describe('a function', () => {
  it('gets what it threw on again in the next run, and nothing in the one after', async () => {
    const { url, routes } = await chain([0, 1, 2]);
    const [crawl, got] = [job(url, { routes }), []];
    const out = async (item) => got.push(item);
    const failing = (item) => (item === 1 ? Promise.reject(new Error('database down')) : out(item));
    await expect(crawl.run({ out: failing })).rejects.toMatchObject({ code: 'ERR_OUTPUT' });
    await crawl.run({ out });
    await crawl.run({ out });
    expect(got).toEqual([0, 1, 2]);
  });

  it("gets a refresh's rows without those of the round before", async () => {
    const { url, routes } = await chain([0, 1]);
    const [crawl, got] = [job(url, { routes }), []];
    await crawl.run();
    await crawl.run({ refresh: true, out: (item) => got.push(item) });
    expect(got).toEqual([0, 1]);
  });
});

describe('with a state', () => {
  const pages = { '/': links(...numbered(3)), '*': links() };

  it('replaces a file that it did not write only with `overwrite`', async () => {
    const site = await serve(pages);
    const crawl = job(site.url);
    writeFileSync(crawl.out, 'mine');
    await expect(crawl.run()).rejects.toMatchObject({ code: 'ERR_OUTPUT_EXISTS' });
    expect([readText(crawl.out), site.hits]).toEqual(['mine', []]);
    await crawl.run({ overwrite: true, maxPages: 1 });
    await crawl.run();
    expect(crawl.paths()).toEqual(['/', ...numbered(3)]);
  });

  it('writes a file again that is removed during the run', async () => {
    const { url } = await serve(pages);
    const crawl = job(url);
    const running = crawl.crawler().on('item', () => rmSync(crawl.out, { force: true }));
    await running.run(url);
    expect(crawl.paths()).toEqual(['/', ...numbered(3)]);
  });

  it('writes a whole file though others write it too', async () => {
    const crawl = job((await serve(pages)).url);
    await crawl.run();
    await Promise.all([1, 2, 3, 4].map(() => exportCrawl({ state: crawl.state, out: crawl.out })));
    expect(crawl.paths()).toEqual(['/', ...numbered(3)]);
  });

  it('removes the draft that a kill left long ago, and no other file', async () => {
    const crawl = job((await serve(pages)).url);
    await crawl.run();
    const [left, ...others] = [
      'rows.jsonl.0123abcd.mannerly-draft',
      'rows.jsonl.old',
      'rows.jsonl.4567cdef.mannerly-draft',
    ];
    for (const name of [left, ...others]) writeFileSync(crawl.file(name), '');
    for (const name of [left, others[0]]) utimesSync(crawl.file(name), 0, 0);
    await crawl.run();
    expect(
      readdirSync(crawl.file())
        .filter((name) => name.startsWith('rows.jsonl.'))
        .sort(),
    ).toEqual(others.sort());
  });

  it.each([
    ['the state', (crawl) => ({ out: crawl.state, overwrite: true })],
    ['another output', (crawl) => ({ skipped: crawl.out })],
  ])('refuses an output that is also %s', async (_name, options) => {
    const crawl = job((await serve(pages)).url);
    await crawl.run();
    await expect(crawl.run(options(crawl))).rejects.toMatchObject({ code: 'ERR_INVALID_OPTION' });
    expect([await crawl.list('rows'), crawl.rows().length]).toEqual([crawl.rows(), 4]);
  });

  it.skipIf(!existsSync('/dev/full'))('stops at a full disk, and loses nothing', async () => {
    const crawl = job((await serve(pages)).url);
    symlinkSync('/dev/full', crawl.out);
    await expect(crawl.run()).rejects.toMatchObject({ code: 'ERR_OUTPUT', message: expect.stringMatching(/space/) });
    rmSync(crawl.out);
    await crawl.run();
    expect(crawl.paths()).toEqual(['/', ...numbered(3)]);
  });
});
