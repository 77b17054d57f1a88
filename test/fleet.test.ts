import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { PassThrough, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { openState } from '@mannerly/scheduler';
import { crawlStatus, createCrawler, createFetch } from 'mannerly';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parseRows, start, until } from './support/cli.js';
import { hasPostgres, startPostgres } from './support/postgres.js';
import { runProgram } from './support/program.js';
import { html, links, numbered, onLoopback, robots, scratch, serve, status, text } from './support/site.js';

const GAP_MS = 100;
const pacedRobots = robots('User-agent: *', `Crawl-delay: ${GAP_MS / 1000}`);
const leastGap = (sites) => Math.min(...sites.flatMap((site) => site.gaps));
const hitsOn = (sites) => sites.reduce((sum, site) => sum + site.pageHits.length, 0);
const urlsIn = (rows) => rows.map(({ url }) => url).sort();
const urlsOf = (sites, pages) =>
  sites.flatMap((site) => ['/', ...numbered(pages - 1)].map((path) => site.origin + path)).sort();

function serveSites(count, pages, more = {}) {
  const routes = { '/robots.txt': pacedRobots, '/': links(...numbered(pages - 1)), '*': html(''), ...more };
  return Promise.all(Array.from({ length: count }, (_, i) => serve({ ...routes }, { address: `127.0.9.${i + 1}` })));
}

if (!hasPostgres) process.stderr.write('Skipping the tests on PostgreSQL: there is no initdb on PATH.\n');

describe.skipIf(!hasPostgres)('on PostgreSQL', { timeout: 90_000 }, () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
  }, 60_000);
  afterAll(() => postgres.remove(), 60_000);

  const newState = () => ({ state: postgres.url, name: randomUUID() });
  const flagsOf = ({ state, name }) => ['--state', state, '--name', name];
  const worker = (sites, where, ...more) =>
    start(['crawl', ...sites.map((site) => site.url), '--delay', '0', ...flagsOf(where), ...more]);
  const exported = async (where) => parseRows((await start(['export', ...flagsOf(where)]).done).stdout);

  async function storeAt({ state, name }, leaseMs = 15_000) {
    const store = await openState(state, { name, leaseMs, access: 'create', maxPages: Infinity });
    onTestFinished(() => store.close());
    return store;
  }

  /** Runs crawlers side by side in this process, and gives the items of each. */
  async function together(count, seeds, options) {
    const items = Array.from({ length: count }, () => []);
    const runs = items.map((own) =>
      createCrawler({ ...onLoopback, out: (item) => own.push(item), ...options }).run(seeds),
    );
    return { summaries: await Promise.all(runs), items };
  }

  describe('workers', () => {
    it('that start together make the tables, share the hosts, and fetch everything once', async () => {
      const sites = await serveSites(12, 25);
      const { summaries, items } = await together(
        3,
        sites.map((site) => site.url),
        newState(),
      );
      expect(summaries).toMatchObject(Array(3).fill({ complete: true, pages: 300 }));
      expect(urlsIn(items.flat())).toEqual(urlsOf(sites, 25));
      expect(Math.min(...items.map((own) => own.length))).toBeGreaterThan(0);
      expect(sites.map((site) => site.hits.length)).toEqual(Array(12).fill(26));
      expect(leastGap(sites)).toBeGreaterThanOrEqual(GAP_MS - 1);
    });

    it('keep one page limit', async () => {
      const sites = await serveSites(6, 50, { '/robots.txt': status(404) });
      const { items } = await together(
        3,
        sites.map((site) => site.url),
        { ...newState(), maxPages: 77, hostConcurrency: 4 },
      );
      expect([items.flat().length, hitsOn(sites)]).toEqual([77, 77]);
    });

    it("keep one registrable domain's cap", async () => {
      const site = await serve({ '*': { ...html(''), afterMs: 150 } });
      await together(
        3,
        numbered(9, 'h').map((name) => site.at(`${name}.a.test`)),
        newState(),
      );
      const contacts = site.hits.filter((hit) => hit.path === '/robots.txt').map((hit) => hit.start);
      expect(Math.min(...contacts.slice(4).map((at, i) => at - contacts[i]))).toBeGreaterThanOrEqual(999);
    });

    it("find hosts behind thousands of another's domain, and come back to those when it has left", async () => {
      const where = newState();
      const [holder, other] = [await storeAt(where), await storeAt(where)];
      const hosts = [...numbered(3000, 'h').map((name) => `${name}.a.test`), 'b.test'];
      await holder.add(hosts.map((host) => ({ request: { key: host, url: `http://${host}/`, host, depth: 0 } })));
      await holder.claim(holder.crew.token, 1);
      const claimed = [];
      const claimUpTo = (count) =>
        until(async () => claimed.push(...(await other.claim(other.crew.token, 1000))) >= count);
      await claimUpTo(1);
      expect(claimed).toEqual(['b.test']);
      await holder.close();
      await claimUpTo(hosts.length);
      expect(claimed.sort()).toEqual(hosts.sort());
    });

    it('take turns at a host that they all download from', async () => {
      const [files, ...sites] = await serveSites(5, 4);
      const handler = ({ page, follow, download }) => {
        follow();
        download(`${files.url}${encodeURIComponent(page.url)}`);
      };
      await together(
        2,
        sites.map((site) => site.url),
        { ...newState(), files: scratch()(), routes: { default: handler } },
      );
      expect(files.hits.length).toBe(1 + 16);
      expect(leastGap([files])).toBeGreaterThanOrEqual(GAP_MS - 1);
    });

    it('go on past one that is frozen, which can neither fetch nor commit when it wakes', async () => {
      const sites = await serveSites(6, 60);
      const where = newState();
      const frozen = worker(sites, where, '--lease', '2');
      await until(() => hitsOn(sites) > 30);
      frozen.child.kill('SIGSTOP');
      const before = hitsOn(sites);
      const other = worker(sites, where, '--lease', '2');
      await until(() => hitsOn(sites) > before + 60);
      frozen.child.kill('SIGCONT');

      const ends = await Promise.all([frozen.done, other.done]);
      expect(ends.map(({ code }) => code)).toEqual([0, 0]);
      expect(leastGap(sites)).toBeGreaterThanOrEqual(GAP_MS - 1);
      expect(urlsIn(await exported(where))).toEqual(urlsOf(sites, 60));
      expect([...new Set(urlsIn(ends.flatMap(({ stdout }) => parseRows(stdout))))]).toEqual(urlsOf(sites, 60));
    });

    it.each([
      ['a restart', 'fast', 0],
      ['a crash that outlasts their leases', 'immediate', 2500],
    ])('ride out %s of the database', async (_name, mode, downMs) => {
      const sites = await serveSites(6, 40);
      const where = newState();
      const out = scratch()('all.jsonl');
      const workers = [1, 2].map(() => worker(sites, where, '--lease', downMs ? '2' : '15', '--out', out));
      await until(() => hitsOn(sites) > 60);
      await postgres.stop(mode);
      await sleep(downMs);
      await postgres.start();

      expect(await Promise.all(workers.map(({ done }) => done))).toMatchObject([{ code: 0 }, { code: 0 }]);
      expect(leastGap(sites)).toBeGreaterThanOrEqual(GAP_MS - 1);
      expect(urlsIn(parseRows(readFileSync(out, 'utf8')))).toEqual(urlsOf(sites, 40));
    });

    it('leave at Ctrl-C though the database is down', async () => {
      const sites = await serveSites(2, 60);
      const { child, done } = worker(sites, newState());
      await until(() => hitsOn(sites) > 6);
      await postgres.stop();
      onTestFinished(() => postgres.start());
      child.kill('SIGINT');
      expect((await done).stderr).toContain('What was committed is safe');
    });

    it('go on past one that froze while it was beginning a round, which it then cannot do', async () => {
      const where = newState();
      const [frozen, other] = [await storeAt(where, 1000), await storeAt(where, 1000)];
      const late = frozen.crew.alone(async () => {
        // Blocks the thread, so that no lease is renewed.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
        await other.crew.alone(() => other.beginRound());
        await frozen.beginRound();
      });
      await expect(late).rejects.toThrow('another took its place');
      expect((await other.counts()).round).toBe(2);
    });

    it('leave a refresh that began while they were idle to the workers that know of it', async () => {
      const sites = await serveSites(6, 4);
      const seeds = sites.map((site) => site.url);
      const where = newState();
      const lastSeed = new AbortController();
      async function* slowSeeds() {
        yield* seeds;
        await once(lastSeed.signal, 'abort');
      }
      const idle = together(1, slowSeeds(), where);
      await until(async () => hitsOn(sites) === 24 && (await crawlStatus(where)).pages === 24);
      await together(1, seeds, where);
      await together(1, seeds, { ...where, refresh: true });
      lastSeed.abort();
      await idle;
      expect((await crawlStatus(where)).changes).toEqual({ new: 0, changed: 0, unchanged: 24, gone: 0 });
    });

    it('begin a refresh while another that only writes the output is open', async () => {
      const [site] = await serveSites(1, 2);
      const where = newState();
      await together(1, site.url, where);
      const seeds = new PassThrough({ objectMode: true });
      const writer = createCrawler({ ...onLoopback, ...where, out: scratch()('all.jsonl') });
      const writing = writer.run(seeds);
      await once(writer, 'start');
      await together(1, site.url, { ...where, refresh: true });
      seeds.end();
      await writing;
      expect(await crawlStatus(where)).toMatchObject({ finished: true, round: 2, changes: { unchanged: 2 } });
    });

    it('write each row once when they are interrupted, though the others go on replacing rows', async () => {
      const [site] = await serveSites(1, 3);
      const where = newState();
      await together(1, site.url, where);
      const other = await storeAt(where);
      await other.beginRound();
      async function replaceHomePage() {
        const request = { key: site.url, url: site.url, host: 'home', depth: 0 };
        const ending = { kind: 'page', label: 'status:200', landedOn: site.url };
        const kept = { url: site.url, items: [JSON.stringify({ url: site.url })], change: 'changed' };
        await other.add([{ request }]);
        await other.claim(other.crew.token, 1);
        await other.take(other.crew.token, new Map([['home', 1]]));
        await other.commit(other.crew.token, [{ host: 'home', request, ending, kept }]);
      }
      const texts = [];
      const out = new Writable({
        write: (text, _encoding, done) => (texts.push(text) === 1 ? replaceHomePage().then(done, done) : done()),
      });
      await createCrawler({ ...onLoopback, ...where, out, format: 'csv' }).run([], { signal: AbortSignal.abort() });
      expect(
        texts
          .join('')
          .match(/^http[^,]*/gm)
          .sort(),
      ).toEqual(urlsOf([site], 3));
    });

    it('fetch a file again whose download a lapse of their lease cut off', async () => {
      // Blocks the thread, so that no lease is renewed.
      const stall = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
      const site = await serve({ '/': html(''), '/f': ({ nth }) => (nth === 0 ? stall() : text('content')) });
      const routes = { default: ({ download, emit }) => emit(download('/f')) };
      const { items } = await together(1, site.url, { ...newState(), leaseMs: 1000, files: scratch()(), routes });
      expect(readFileSync(items[0][0], 'utf8')).toBe('content');
    });

    it('give up on a page that takes each of them down, and on no other', async () => {
      const [site] = await serveSites(1, 6, { '/robots.txt': status(404) });
      const options = JSON.stringify({ ...newState(), leaseMs: 1000, hostConcurrency: 4 });
      const program = `
        const { pages, errors } = await createCrawler({ ...onLoopback, ...${options}, routes: {
          default({ page, follow }) { page.url.endsWith('/p2') ? process.exit() : follow(); },
        } }).run('${site.url}');
        console.log(JSON.stringify({ pages, errors }));`;
      let said = '';
      for (let tries = 0; tries < 8 && !said; tries++) said = await runProgram(program);
      expect(JSON.parse(said)).toEqual({ pages: 5, errors: { ERR_STALLED: 1 } });
    });
  });

  it('keeps a Markdown folder in step with the crawl of its own name', async () => {
    const [site] = await serveSites(1, 2);
    const [where, folder] = [newState(), scratch()('pages')];
    await worker([site], where, '--out', `${folder}/`).done;
    site.routes['/'] = links();
    expect(await worker([site], where, '--out', `${folder}/`, '--refresh').done).toMatchObject({ code: 0 });
    expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md'))).toHaveLength(1);
  });

  it('has status with the workers, retry, --refresh and --out as a file has, and never shows the password', async () => {
    const sites = await serveSites(1, 20, { '/p1': ({ nth }) => (nth === 0 ? status(500) : html('')) });
    const where = newState();
    const out = scratch()('all.csv');
    const first = worker(sites, where, '--retries', '0');
    await until(() => hitsOn(sites) > 2);
    expect((await crawlStatus(where)).workers).toMatchObject([
      { hosts: 1, name: expect.stringContaining(`:${first.child.pid}`) },
    ]);

    const runs = [await first.done, await start(['retry', ...flagsOf(where)]).done];
    expect(sites[0].paths.slice(20)).toEqual(['/p1']);
    sites[0].routes['/'] = links('/p0', '/new');
    runs.push(await worker(sites, where, '--refresh').done, await worker(sites, where, '--out', out).done);
    runs.push(await start(['status', ...flagsOf(where)]).done);
    expect(await crawlStatus(where)).toMatchObject({
      finished: true,
      workers: [],
      changes: { new: 1, changed: 1, gone: 18 },
    });
    expect(readFileSync(out, 'utf8').trim().split('\n')).toHaveLength(1 + 3);
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
    expect(JSON.stringify(runs)).not.toContain('hunter2');
  });

  it.each([
    [(url) => url.replace(/postgres$/, 'missing'), 'missing'],
    [(url) => url.replace('hunter2', `a@${new URL(url).host}/hunter2`), '%40'],
    [(url) => url.replace('hunter2', 'a#hunter2'), '%23'],
    [(url) => `${url}?sslpassword=a@hunter2`, '%40'],
    [(url) => url.replace('hunter2', 'a%40%2F@ é%hunter2'), 'no crawl of that name'],
    [(url) => url.replace(/:\d+/, ':1'), 'ECONNREFUSED'],
    [(url) => `${url.replace(':hunter2', '')}?password=hunter2`, 'no crawl of that name'],
  ])('refuses a state that cannot be used, naming why: %#', async (change, why) => {
    const { code, stderr } = await start(['status', change(postgres.url)]).done;
    expect([code, stderr.includes(why), stderr.includes('hunter2')], stderr).toEqual([2, true, false]);
  });

  describe('createFetch', () => {
    function open(where) {
      const fetch = createFetch({ ...onLoopback, ...where });
      onTestFinished(() => fetch.close());
      return fetch;
    }

    it('shares pace and robots.txt', async () => {
      const site = await serve({ '/robots.txt': pacedRobots, '*': text('') });
      const where = newState();
      await Promise.all(
        [1, 2, 3].map(() => open(where)).flatMap((fetch) => numbered(6).map((path) => fetch(site.origin + path))),
      );
      expect(site.hits.length).toBe(1 + 18);
      expect(leastGap([site])).toBeGreaterThanOrEqual(GAP_MS - 1);
    });

    it('shares a pause with a process that has exited by itself', async () => {
      const site = await serve({ '/': status(429, { 'retry-after': '600' }) });
      const where = newState();
      await runProgram(`await createFetch({ ...onLoopback, ...${JSON.stringify(where)} })('${site.url}');`);
      await expect(open({ ...where, maxWaitMs: 5000 })(site.url)).rejects.toThrow(/asked for a pause/);
    });
  });
});

it('keeps the pace and robots.txt of createFetch in a file too', async () => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Crawl-delay: 0.5'), '*': text('') });
  const state = scratch()('hosts.db');
  for (const path of ['a', 'b']) {
    const fetch = createFetch({ ...onLoopback, state });
    await fetch(site.url + path);
    await fetch.close();
  }
  expect(site.hits.map((hit) => hit.path)).toEqual(['/robots.txt', '/a', '/b']);
  expect(site.gaps[0]).toBeGreaterThanOrEqual(499);
});
