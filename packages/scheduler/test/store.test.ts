import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryRecords, openState, openTemporaryStore } from '@mannerly/scheduler';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.js';
import { scratch } from '../../../test/support/site.js';
import { MIGRATIONS } from '../src/store/schema.js';

let postgres: Awaited<ReturnType<typeof startPostgres>> | undefined;
beforeAll(async () => {
  postgres = hasPostgres ? await startPostgres() : undefined;
}, 60_000);
afterAll(() => postgres?.remove(), 60_000);

/** There a token is a lease, so `me` and `other` stand for those of two members. */
async function openInPostgres(limits) {
  const options = { name: randomUUID(), leaseMs: 60_000, ...limits };
  const store = await openState(postgres.url, { ...options, access: 'create' });
  const other = await openState(postgres.url, { ...options, access: 'records' });
  const tokens = { me: store.crew.token, other: other.crew.token };
  for (const name of ['claim', 'take', 'commit', 'release']) {
    const call = store[name].bind(store);
    store[name] = (token, ...rest) => call(tokens[token], ...rest);
  }
  const close = store.close.bind(store);
  return Object.assign(store, { close: () => Promise.all([close(), other.close()]) });
}

const openers = {
  temporary: openTemporaryStore,
  file: (limits) => openState(scratch()('crawl.db'), { access: 'create', ...limits }),
  ...(hasPostgres && { PostgreSQL: openInPostgres }),
};

/** A key is `HOST/PATH`. */
const request = (key, more = {}) => ({ key, url: `https://${key}`, host: key.split('/')[0], depth: 0, ...more });
const found = (...keys) => keys.map((key) => ({ request: request(key) }));
const sitemap = (key, site) => ({ request: request(key, { sitemap: { site, level: 0 } }) });
const ended = (request, ending, more = {}) => ({ host: request.host, request, ending, ...more });
const page = (request, { landedOn = request.key, items, ...more } = {}) =>
  ended(
    request,
    { kind: 'page', label: 'ok', landedOn },
    { kept: items && { url: request.url, items, change: 'new' }, ...more },
  );
const itemsIn = async (store) => (await collect(store.keptPages())).flatMap((kept) => kept.items);
const closed = (request) => ended(request, { kind: 'closed', label: 'skipped' });
const keysOf = (requests) => requests.map(({ key }) => key);
const take = (store, host, count = 100, token = 'me') => store.take(token, new Map([[host, count]]));

async function collect(batches) {
  const all = [];
  for await (const batch of batches) all.push(...batch);
  return all;
}

describe.each(Object.entries(openers))('the %s store', (_name, opener) => {
  /** A store with these discoveries, whose hosts are claimed by the token `me`. */
  async function open(discoveries = [], maxPages = Infinity) {
    const store = await opener({ maxPages });
    onTestFinished(() => store.close());
    await store.add(discoveries);
    await store.claim('me', 100);
    return store;
  }

  describe('frontier', () => {
    it('takes each key once, whether it is queued, out or done', async () => {
      const store = await open(found('a/1', 'a/2', 'a/1', 'a/3'));
      const [first] = await take(store, 'a', 2);
      await store.commit('me', [page(first, { found: found('a/1', 'a/2', 'a/3', 'a/4') })]);
      expect(keysOf(await take(store, 'a'))).toEqual(['a/3', 'a/4']);
      expect(await store.counts()).toMatchObject({ queued: 0, taken: 3, pages: 1, labels: { ok: 1 } });
    });

    it('goes by priority, then by arrival', async () => {
      const store = await open(
        [0, -1, 10, 2, 10, 0].map((priority, i) => ({ request: request(`a/${i}`, { priority }) })),
      );
      expect(keysOf(await take(store, 'a', 3))).toEqual(['a/2', 'a/4', 'a/3']);
      expect(keysOf(await take(store, 'a', 3))).toEqual(['a/0', 'a/5', 'a/1']);
    });

    it('gives each host as many as it wants', async () => {
      const store = await open(found('a/1', 'a/2', 'b/1', 'b/2', 'b/3', 'c/1', 'c/2', 'd/1'));
      const taken = await store.take('me', new Map(Object.entries({ a: 1, b: 2, c: 1 })));
      expect(keysOf(taken).sort()).toEqual(['a/1', 'b/1', 'b/2', 'c/1']);
    });

    it('keeps the least depth at which a queued URL was met', async () => {
      const store = await open();
      for (const depth of [3, 1, 2]) await store.add([{ request: request('a/1', { depth }) }]);
      await store.claim('me', 1);
      expect(await take(store, 'a')).toMatchObject([{ depth: 1 }]);
    });

    it.each([
      [true, ['a/2', 'a/1']],
      [false, ['a/1', 'a/2']],
    ])('requeues a changed request, last: %s', async (last, order) => {
      const store = await open(found('a/1', 'a/2'));
      const [first] = await take(store, 'a', 1);
      await store.commit('me', [ended({ ...first, attempts: 1 }, { kind: 'requeued', last })]);
      const taken = await take(store, 'a');
      expect(keysOf(taken)).toEqual(order);
      expect(taken).toContainEqual({ ...first, attempts: 1 });
    });

    it('remembers a left-out URL once, and queues it when it is met again', async () => {
      const skip = { request: request('a/1'), skip: 'depth' };
      const store = await open();
      await store.add([skip, skip]);
      expect(await collect(store.unfetched({ queued: false, labels: ['depth'] }))).toMatchObject([skip]);
      expect(await store.claim('me', 1)).toEqual([]);
      expect(await store.add([...found('a/1'), skip])).toMatchObject({
        fedHosts: new Set(['a']),
        counts: { queued: 1, labels: { depth: 0 } },
      });
    });

    it('lists what is queued or deferred, and gives out nothing deferred', async () => {
      const store = await open(found('a/1', 'a/2', 'a/3'));
      const [first, second] = await take(store, 'a', 2);
      await store.commit('me', [ended(first, { kind: 'deferred', label: 'later' }), closed(second)]);
      const listed = await collect(store.unfetched({ queued: true, labels: ['later'] }));
      expect(listed.map(({ request, skip }) => `${request.key} ${skip}`)).toEqual(['a/1 later', 'a/3 undefined']);
      expect(keysOf(await take(store, 'a'))).toEqual(['a/3']);
    });
  });

  describe('claims', () => {
    it('give a host to one token, which alone can take, commit and release', async () => {
      const store = await open(found('a/1', 'a/2'));
      const [first] = await take(store, 'a', 1);
      await store.release('other', ['a']);
      expect(await store.claim('other', 1)).toEqual([]);
      expect(await take(store, 'a', 1, 'other')).toEqual([]);
      const receipt = await store.commit('other', [page(first, { found: found('b/1'), items: ['1'] })]);
      expect(receipt).toMatchObject({ accepted: [], counts: { queued: 1, taken: 1, pages: 0 } });
      expect(await itemsIn(store)).toEqual([]);
    });

    it('end on release, which puts taken requests back in their places', async () => {
      const store = await open(found('a/1', 'a/2', 'b/1'));
      const [first] = await take(store, 'a', 1);
      await store.commit('me', (await take(store, 'b')).map(closed));
      await store.release('me', ['a', 'b']);
      expect((await store.commit('me', [page(first)])).accepted).toEqual([]);
      expect(await store.claim('other', 9)).toEqual(['a']);
      expect(keysOf(await take(store, 'a', 9, 'other'))).toEqual(['a/1', 'a/2']);
    });
  });

  describe('page limit', () => {
    it('gives out no more than could become rows, and a skip frees its share', async () => {
      const store = await open(found('a/1', 'a/2', 'a/3', 'a/4'), 2);
      const [first, second, ...rest] = await take(store, 'a');
      expect(rest).toEqual([]);
      await store.commit('me', [page(first), closed(second)]);
      const third = await take(store, 'a');
      expect(keysOf(third)).toEqual(['a/3']);
      await store.commit('me', [page(third[0])]);
      expect(await take(store, 'a')).toEqual([]);
    });
  });

  describe('redirects', () => {
    it.each([[['a/1']], [['a/1', 'a/2']]])('settle the URL that they land on, from %j', async (keys) => {
      const store = await open(found(...keys));
      const [first] = await take(store, 'a', 1);
      await store.commit('me', [page(first, { landedOn: 'a/2', found: found('a/1', 'a/2') })]);
      expect([await store.hasPage('a/1'), await store.hasPage('a/2')]).toEqual([false, true]);
      expect(await store.counts()).toMatchObject({ queued: 0, taken: 0, pages: 1 });
    });

    it('do not let a request that they overtook be queued again', async () => {
      const store = await open(found('a/1', 'a/2'));
      const [first, second] = await take(store, 'a');
      await store.commit('me', [page(first, { landedOn: 'a/2' })]);
      await store.commit('me', [ended(second, { kind: 'requeued', last: true })]);
      expect(await store.counts()).toMatchObject({ queued: 0, taken: 0, pages: 1 });
    });

    it('move a request to another host', async () => {
      const store = await open(found('a/1'));
      const moved = { ...(await take(store, 'a'))[0], url: 'https://b/1', host: 'b' };
      await store.commit('me', [ended(moved, { kind: 'requeued', last: false }, { host: 'a' })]);
      expect(await store.claim('me', 9)).toEqual(['b']);
      expect(await take(store, 'b')).toEqual([moved]);
    });
  });

  describe('sitemaps', () => {
    /** Works every host off, a round at a time, and returns the keys of each round. */
    async function drain(store, end) {
      const rounds = [];
      for (let hosts = ['a']; hosts.length > 0; hosts = await store.claim('me', 9)) {
        const taken = await store.take('me', new Map(hosts.map((host) => [host, 9])));
        await store.commit('me', taken.map(end));
        await store.release('me', hosts);
        rounds.push(keysOf(taken));
      }
      return rounds;
    }

    const site = [...found('a/1'), sitemap('a/map', 'a'), sitemap('cdn/map', 'a')];
    const listing = (request) => (request.sitemap ? { ...closed(request), found: found('a/listed') } : page(request));

    it.each([
      ['come one at a time as their site drains', Infinity, listing, [['a/1'], ['a/map'], ['a/listed'], ['cdn/map']]],
      ['are not read once the page limit is covered', 2, listing, [['a/1'], ['a/map'], ['a/listed']]],
      ['are read when skips leave the limit open', 1, closed, [['a/1'], ['a/map'], ['cdn/map']]],
    ])('%s', async (_name, maxPages, end, rounds) => {
      expect(await drain(await open(site, maxPages), end)).toEqual(rounds);
    });
  });

  describe('contents', () => {
    it('gives items back in the order of their commits', async () => {
      const store = await open(found('a/1', 'a/2'));
      const [first, second] = await take(store, 'a');
      const items = Array.from({ length: 1200 }, (_, n) => JSON.stringify({ n }));
      await store.commit('me', [page(second, { items: items.slice(0, 700) })]);
      await store.commit('me', [page(first, { items: items.slice(700) })]);
      expect(await itemsIn(store)).toEqual(items);
    });

    it('keeps records by kind and key', () => open().then(({ records }) => expectRecords(records)));

    const PRINTABLE = [`'"\\`, '$1 ?2 %', '🕷é', '007', '1e3', '1.0', 'null', '["a"]', '__proto__'];

    it.each([...PRINTABLE, 'a\0b', 'a\ud800b'])('keeps %j in a request, an item and a record', async (text) => {
      const more = { url: text, priority: 1, body: text, route: text, headers: { [text]: text }, data: [text] };
      const store = await open([{ request: request('a/1', more) }]);
      const taken = await take(store, 'a');
      expect(taken).toEqual([request('a/1', { attempts: 0, ...more })]);
      await store.commit('me', [page(request('a/1'), { items: [JSON.stringify(text)] })]);
      expect(await itemsIn(store)).toEqual([JSON.stringify(text)]);
      await store.records.put('cookies', 'a', { text });
      expect(await store.records.get('cookies', 'a')).toEqual({ text });
    });

    it.each(PRINTABLE)('keeps %j as a key and a host', async (text) => {
      const store = await open([text, '7', '1000', '1'].map((key) => ({ request: request(key, { host: key }) })));
      const taken = await take(store, text);
      expect(taken).toMatchObject([{ key: text, host: text }]);
      await store.commit('me', [page(taken[0])]);
      expect(await store.hasPage(text)).toBe(true);
    });
  });

  describe('rounds', () => {
    const failed = (request, landedOn = request.key) => ({
      ...page(request, { items: ['"error"'] }),
      request: { ...request, note: { code: 'ERR' } },
      ending: { kind: 'page', label: 'error', landedOn },
    });

    /** A store whose first round kept a/1 and a/2, and whose second has kept a/1 again. */
    async function inSecondRound() {
      const store = await open(found('a/1', 'a/2'));
      await store.commit(
        'me',
        (await take(store, 'a')).map((taken, n) => page(taken, { items: [`${n}`] })),
      );
      await store.beginRound();
      await store.add(found('a/1'));
      await store.claim('me', 1);
      const kept = { url: 'https://a/1', items: ['2', '3'], change: 'changed', memo: { etag: 'x' } };
      await store.commit('me', [page((await take(store, 'a'))[0], { kept })]);
      return { store, kept };
    }

    it('replace a kept page, and hold the others as unchanged', async () => {
      const { store, kept } = await inSecondRound();
      expect([await store.keptPage('a/1'), await itemsIn(store)]).toEqual([kept, ['1', '2', '3']]);
      expect(await collect(store.keptPages(2))).toMatchObject([{ items: kept.items }]);
      expect(await store.changes()).toEqual({ new: 0, changed: 1, unchanged: 1, gone: 0 });
      expect(await store.counts()).toMatchObject({ round: 2, revising: true, pages: 1, lastKept: 3 });
    });

    it('end with the pages that they missed gone, which the next forgets', async () => {
      const { store } = await inSecondRound();
      await store.endRound();
      expect([await itemsIn(store), await store.keptPage('a/2')]).toEqual([['2', '3'], undefined]);
      expect(await store.changes()).toMatchObject({ gone: 1 });
      await store.beginRound();
      expect(await store.changes()).toEqual({ new: 0, changed: 0, unchanged: 1, gone: 0 });
    });

    it('keep notes, and forget roots', async () => {
      const store = await open();
      await store.notes.put('shape', ['a']);
      for (const roots of [['b', 'a'], ['a']]) await store.notes.addRoots(roots);
      expect(await collect(store.notes.roots())).toEqual(['a', 'b']);
      await store.beginRound();
      expect([await store.notes.get('shape'), await collect(store.notes.roots())]).toEqual([['a'], []]);
    });

    it('retry failures alone, however often that is begun, and keep their rows meanwhile', async () => {
      const store = await open(found('a/1', 'a/2', 'a/3'));
      const [first, second] = await take(store, 'a', 2);
      await store.commit('me', [page(first), failed(second, 'a/moved')]);
      expect([await store.retry(['error'], 'later'), await store.retry(['error'], 'later')]).toEqual([1, 1]);
      expect(await store.counts()).toMatchObject({ queued: 1, pages: 1, revising: true, labels: { later: 1 } });
      expect([await store.hasPage('a/moved'), await itemsIn(store)]).toEqual([false, ['"error"']]);
      expect(keysOf(await take(store, 'a'))).toEqual(['a/2']);
    });
  });

  it('loses no request, and its counts always add up', async () => {
    const keys = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(5)).map((parts) => parts.join('/'));
    const steps = fc.record({
      action: fc.constantFrom('add', 'take', 'take', 'page', 'page', 'closed', 'deferred', 'requeued', 'release'),
      token: fc.constantFrom('me', 'me', 'other'),
      links: fc.array(keys, { maxLength: 4 }),
      pick: fc.nat(20),
    });

    async function check(maxPages, script) {
      const store = await opener({ maxPages });
      const states = new Map();
      const owners = new Map();
      const inState = (wanted) => [...states].filter(([, state]) => state === wanted).map(([key]) => key);
      const meet = (links) => links.map((key) => states.has(key) || states.set(key, 'queued'));

      async function takeFor(token, count) {
        for (const host of await store.claim(token, count)) {
          expect(owners.has(host)).toBe(false);
          owners.set(host, token);
        }
        const taken = await store.take(token, new Map(['a', 'b', 'c'].map((host) => [host, count])));
        for (const { key, host } of taken) {
          expect([states.get(key), owners.get(host)]).toEqual(['queued', token]);
          states.set(key, 'taken');
        }
      }

      async function release(token) {
        await store.release(token, ['a', 'b', 'c']);
        for (const key of inState('taken')) if (owners.get(key[0]) === token) states.set(key, 'queued');
        for (const [host, owner] of owners) if (owner === token) owners.delete(host);
      }

      async function commit({ action: kind, token, links, pick }) {
        const key = inState('taken')[pick % inState('taken').length];
        if (!key) return;
        const ending = { kind, label: kind, landedOn: key, last: pick % 2 === 0 };
        await store.commit(token, [ended(request(key), ending, { found: found(...links) })]);
        if (owners.get(key[0]) !== token) return;
        states.set(key, kind === 'requeued' ? 'queued' : kind);
        meet(links);
      }

      for (const step of script) {
        if (step.action === 'add') await store.add(found(...step.links)).then(() => meet(step.links));
        else if (step.action === 'take') await takeFor(step.token, 1 + (step.pick % 3));
        else if (step.action === 'release') await release(step.token);
        else await commit(step);
        const { queued, taken, pages, labels } = await store.counts();
        const counted = { queued, taken, page: pages, closed: labels.closed ?? 0, deferred: labels.deferred ?? 0 };
        for (const [state, count] of Object.entries(counted)) expect(count, state).toBe(inState(state).length);
        expect(pages + taken).toBeLessThanOrEqual(maxPages);
      }

      await release('me');
      await release('other');
      const due = Math.min(inState('queued').length, maxPages - inState('page').length);
      await takeFor('me', 100);
      expect(inState('taken')).toHaveLength(due);
      await store.close();
    }

    const scripts = fc.array(steps, { maxLength: 60, size: 'max' });
    await fc.assert(fc.asyncProperty(fc.constantFrom(1, 4, Infinity), scripts, check), { seed: 1, numRuns: 100 });
  }, 120_000);
});

describe('a state file', () => {
  const open = (path, access = 'write') => openState(path, { access, maxPages: Infinity });

  /** A state that was left with a/1 done, a/2 deferred and a/3 taken. */
  async function abandoned() {
    const path = scratch()('crawl.db');
    const store = await open(path, 'create');
    await store.add(found('a/1', 'a/2', 'a/3'));
    await store.claim('me', 1);
    const [first, second] = await take(store, 'a');
    await store.commit('me', [page(first, { items: ['1'] }), ended(second, { kind: 'deferred', label: 'later' })]);
    await store.close();
    return path;
  }

  async function itemsAt(path, access) {
    const store = await open(path, access);
    return itemsIn(store).finally(() => store.close());
  }

  /** Makes this a later version of mannerly, until the function that is returned is called. */
  function upgrade(step) {
    const { length } = MIGRATIONS;
    const undo = () => void (MIGRATIONS as string[]).splice(length);
    (MIGRATIONS as string[]).push(step);
    onTestFinished(undo);
    return undo;
  }

  it('gives the next writer what was taken or deferred', async () => {
    const store = await open(await abandoned());
    expect(await store.counts()).toMatchObject({ queued: 2, taken: 0, pages: 1, labels: { later: 0 } });
    expect(await store.claim('next', 9)).toEqual(['a']);
    expect(keysOf(await take(store, 'a', 9, 'next'))).toEqual(['a/2', 'a/3']);
    await store.close();
  });

  it('shows a reader one moment, while a writer goes on', async () => {
    const path = await abandoned();
    const [writer, reader] = [await open(path), await open(path, 'read')];
    const before = await reader.counts();
    await writer.add(found('b/1'));
    expect(await reader.counts()).toEqual(before);
    await Promise.all([reader.close(), writer.close()]);
  });

  it('keeps its log from another process that closes it, also when opened here for the second time', async () => {
    const path = await abandoned();
    const store = await open(path);
    await store.add(found('b/1'));
    const look = `const db = new (require('libsql'))(process.argv[1]); db.exec('SELECT 1 FROM crawl'); db.close()`;
    execFileSync(process.execPath, ['-e', look, path]);
    expect(existsSync(`${path}-wal`)).toBe(true);
    await store.close();
  });

  it.each(['write', 'read'])('is migrated once on %s, and then refused by the older version', async (access) => {
    const path = await abandoned();
    const undo = upgrade(`UPDATE pages SET items = items || '0'`);
    expect([await itemsAt(path, access), await itemsAt(path, access)]).toEqual([['10'], ['10']]);
    expect(readFileSync(path).readUInt32BE(60)).toBe(MIGRATIONS.length);
    undo();
    await expect(open(path, access)).rejects.toThrow(/newer version/);
  });

  it('stays as it was when a migration fails', async () => {
    const path = await abandoned();
    const undo = upgrade('DELETE FROM pages; DELETE FROM nowhere');
    await expect(open(path)).rejects.toThrow(/nowhere/);
    undo();
    expect(await itemsAt(path, 'write')).toEqual(['1']);
  });
});

async function expectRecords(records) {
  const writes = [records.put('cookies', 'a', { n: 1 }), records.put('cookies', 'a', { n: 2 })];
  const reads = [records.get('cookies', 'a'), records.get('cookies', 'b'), records.get('robots', 'a')];
  expect(await Promise.all(reads)).toEqual([{ n: 2 }, undefined, undefined]);
  await Promise.all(writes);
}

describe('records in memory', () => {
  it('are kept by kind and key', () => expectRecords(memoryRecords()));

  it('are bounded, and one kind cannot evict another', async () => {
    const records = memoryRecords();
    await records.put('pace', 'a', { pausedUntil: 1 });
    for (let i = 0; i < 40; i++) await records.put('robots', `${i}`, { base64: 'x'.repeat(500_000) });
    expect([await records.get('robots', '0'), await records.get('pace', 'a')]).toEqual([undefined, { pausedUntil: 1 }]);
  });
});

it.skipIf(process.platform === 'win32')('a temporary store has no file, even while it is open', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'store-test-'));
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const store = await openTemporaryStore({ maxPages: Infinity });
  await store.add(found('a/1'));
  expect(readdirSync(folder)).toEqual([]);
  await store.close();
  expect(readdirSync(folder)).toEqual([]);
});
