import { getEventListeners } from 'node:events';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { crawl, createCrawler } from 'mannerly';
import { describe, expect, it, vi } from 'vitest';
import { collect } from '../support/collect.js';
import { runProgram } from '../support/program.js';
import { html, links, numbered, onLoopback, serve } from '../support/site.js';

const many = { '/': links(...numbered(500)), '*': links() };
const socketsClose = (site) => expect.poll(site.openSockets, { timeout: 3000 }).toBe(0);

describe('back-pressure', () => {
  it('sends nothing until the crawl is iterated', async () => {
    const site = await serve(many);
    crawl(site.url, onLoopback);
    await sleep(100);
    expect(site.hits).toEqual([]);
  });

  it('lets a slow loop slow the fetching, and loses nothing', async () => {
    const site = await serve(many);
    let count = 0;
    for await (const _page of crawl(site.url, { ...onLoopback, hostConcurrency: 8 })) {
      if (++count !== 2) continue;
      await sleep(500);
      expect(site.paths.length).toBeLessThan(100);
    }
    expect(count).toBe(501);
  });

  it('lets a slow stream slow the fetching', async () => {
    const site = await serve(many);
    let fetched: number;
    const out = new Writable({
      async write(chunk, _encoding, done) {
        if (chunk.includes('/p0"')) fetched = await sleep(500).then(() => site.paths.length);
        done();
      },
    });
    expect((await createCrawler({ ...onLoopback, hostConcurrency: 8, out }).run(site.url)).pages).toBe(501);
    expect(fetched).toBeLessThan(250);
  });
});

describe('ending early', () => {
  const stalling = { '/': links('/hang', '/a'), '/hang': () => {}, '/a': { ...links(), afterMs: 50 } };

  it('by break closes every socket', async () => {
    const site = await serve(stalling);
    const run = crawl(site.url, { ...onLoopback, hostConcurrency: 2 });
    for await (const page of run) if (page.depth === 1) break;
    expect(run.summary).toMatchObject({ pages: 2, stopped: true, complete: false });
    await socketsClose(site);
  });

  it('by a signal throws its reason, and leaves no listener on it', async () => {
    const control = new AbortController();
    const site = await serve({ '/': () => control.abort(new Error('Enough')) });
    await expect(collect(site.url, { signal: control.signal })).rejects.toThrow('Enough');
    expect(getEventListeners(control.signal, 'abort')).toEqual([]);
    await socketsClose(site);
  });

  it('by a signal that has already aborted sends nothing', async () => {
    const site = await serve();
    await expect(collect(site.url, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    expect(site.hits).toEqual([]);
  });

  it('by stop() finishes the page in hand', async () => {
    const crawler = createCrawler(onLoopback);
    const site = await serve({ ...many, '/p0': () => crawler.stop() ?? { ...links(), afterMs: 50 } });
    expect(await crawler.run(site.url)).toMatchObject({ pages: 2, stopped: true, complete: false });
    expect(site.paths).toEqual(['/', '/p0']);
  });

  it.each([
    ['a gap and a silent server', { timeoutMs: 200_000, delayMs: 200_000 }],
    ['the overall budget', { maxRequestsPerMinute: 1 }],
  ])('during %s lets the process exit', async (_name, options) => {
    const [site, silent] = [await serve(many), await serve({ '/': () => {} })];
    const output = await runProgram(`
      const seeds = ['${site.at('a.test')}', '${silent.at('b.test')}'];
      const options = { ...onLoopback, ...${JSON.stringify(options)} };
      const { stopped } = await createCrawler(options).run(seeds, { signal: AbortSignal.timeout(700) });
      console.log(stopped);`);
    expect(output).toBe('true');
  });
});

describe('seeds that are read lazily', () => {
  it('are read no further than the limit can use, and their source is closed', async () => {
    const site = await serve(many);
    const source = { read: 0, closed: false };
    function* seeds() {
      try {
        while (source.read < 100_000) yield `${site.origin}/p${source.read++}`;
      } finally {
        source.closed = true;
      }
    }
    expect((await collect(seeds(), { maxPages: 5 })).pages).toHaveLength(5);
    expect(source.read).toBeLessThan(20);
    await expect.poll(() => source.closed).toBe(true);
  });

  it('are crawled while their source pauses, even one that was out of scope as a link', async () => {
    const site = await serve({ '/a': () => links(site.at('b.test', '/b')), '/b': links() });
    async function* seeds() {
      yield site.at('a.test', '/a');
      await vi.waitUntil(() => site.paths.length, 5000);
      await sleep(300);
      yield site.at('b.test', '/b');
    }
    expect((await collect(seeds())).paths).toEqual(['/a', '/b']);
  });

  it('pass on the failure of their source', async () => {
    const site = await serve(many);
    async function* seeds() {
      yield site.url;
      throw new Error('Disk gone');
    }
    await expect(collect(seeds())).rejects.toThrow('Disk gone');
  });
});

describe('resources', () => {
  it('stay bounded in sockets over many hosts', async () => {
    let most = 0;
    const site = await serve({
      '*': async () => {
        most = Math.max(most, await site.openSockets());
        return links();
      },
    });
    const { pages } = await collect(
      numbered(300, 'h').map((name) => site.at(`${name}.test`)),
      { concurrency: 8 },
    );
    expect(pages).toHaveLength(300);
    expect(most).toBeLessThan(64);
    await socketsClose(site);
  });

  it('include a socket for each host that waits out its gap', async () => {
    const site = await serve({ '*': () => sleep(60, links('/a')) });
    const seeds = numbered(100, 'h').map((name) => site.at(`${name}.test`));
    const { pages } = await collect(seeds, { concurrency: 8, delayMs: 2000 });
    expect(pages).toHaveLength(200);
    expect(new Set(site.hits.map((hit) => hit.request.socket)).size).toBeLessThan(130);
  });

  it('are all given back by a hundred crawls', async () => {
    const site = await serve({ '/': links('/a'), '/a': links() });
    const output = await runProgram(`
      import { readdirSync } from 'node:fs';
      const { signal } = new AbortController();
      async function usedAfter(crawls) {
        for (let i = 0; i < crawls; i++) for await (const page of crawl('${site.url}', { ...onLoopback, signal })) break;
        // libsql closes its file only when its statements are collected.
        for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 50)).then(() => gc());
        return { files: readdirSync('/dev/fd').length, heap: process.memoryUsage().heapUsed };
      }
      const [before, after] = [await usedAfter(10), await usedAfter(100)];
      const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
      console.log(JSON.stringify({ timers, files: after.files - before.files, heap: after.heap - before.heap }));`);
    const { timers, files, heap } = JSON.parse(output);
    expect(timers).toBe(0);
    expect(files).toBeLessThan(5);
    expect(heap).toBeLessThan(4_000_000);
  });

  it('of a page are not held by its title or links', async () => {
    const body = `<title>A title long enough to be a slice</title><a href="/a-link-long-enough-to-be-a-slice">${'x'.repeat(1_000_000)}`;
    const site = await serve({ '*': html(body) });
    const output = await runProgram(`
      const kept = [];
      const seeds = ${JSON.stringify(numbered(60, `${site.origin}/p`))};
      const used = async () => {
        for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 20)).then(() => gc());
        return process.memoryUsage().heapUsed + process.memoryUsage().external;
      };
      const before = await used();
      for await (const page of crawl(seeds, { ...onLoopback, maxDepth: 0 })) kept.push(page.title, page.links);
      console.log((await used()) - before, kept.length);`);
    const [bytes, kept] = output.split(' ').map(Number);
    expect(kept).toBe(120);
    expect(bytes).toBeLessThan(30_000_000);
  });
});
