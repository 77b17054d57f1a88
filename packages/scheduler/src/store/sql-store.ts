import type { HostRecords } from '../records.js';
import type { Connection, Database, Value } from './database.js';
import { Ledger, State, type Totals } from './ledger.js';
import {
  BATCH,
  LIST,
  promoteSitemaps,
  REQUEST_COLUMNS,
  type RequestRow,
  readEntries,
  SITES_WITH_SITEMAPS,
  takeRequests,
  toRequest,
  writeEntries,
} from './request-table.js';
import { sqlRecords } from './sql-records.js';
import type { Counts, Discovery, FrontierRequest, Receipt, Result, Store, StoreLimits } from './store.js';

const ROWS_PER_READ = 500;

const ADD_HOSTS = `INSERT INTO hosts (name) SELECT value FROM ${LIST} AS names WHERE true ON CONFLICT DO NOTHING`;
const OWNED_HOSTS = `SELECT name FROM hosts WHERE name IN ${LIST} AND owner = $2`;
const UNOWNED_HOSTS = 'SELECT name FROM hosts WHERE owner IS NULL ORDER BY id LIMIT $1';
const SET_OWNER = `UPDATE hosts SET owner = $2 WHERE name IN ${LIST}`;
const DROP_DRAINED_HOSTS = `
  DELETE FROM hosts WHERE name IN ${LIST}
  AND NOT EXISTS (SELECT 1 FROM requests WHERE host = hosts.name AND state = ${State.queued})`;
const RETURN_TAKEN = `UPDATE requests SET state = ${State.queued} WHERE state = ${State.taken} AND host IN ${LIST}`;
const ADD_ITEMS = `INSERT INTO items (request, json) SELECT value->>0, value->>1 FROM ${BATCH}`;

async function column(db: Connection, sql: string, ...values: Value[]): Promise<string[]> {
  return (await db.all<[string]>(sql, ...values)).map(([value]) => value);
}

/** The store in SQL. A host has a row in `hosts` for just as long as it has work or an owner. */
export class SqlStore implements Store {
  readonly records: HostRecords;
  readonly #database: Database;
  readonly #limits: StoreLimits;

  constructor(database: Database, limits: StoreLimits) {
    this.#database = database;
    this.#limits = limits;
    this.records = sqlRecords(database);
  }

  add(found: Discovery[]): Promise<Receipt> {
    return this.#change((db, totals) => this.#apply(db, totals, [], found));
  }

  claim(token: string, count: number): Promise<string[]> {
    return this.#change(async (db, totals) => {
      // Sitemaps that a covered page limit held back are due after all if skips have freed some of it.
      if (totals.queued + totals.taken === 0) await this.#promote(db, totals, await column(db, SITES_WITH_SITEMAPS));
      const hosts = await column(db, UNOWNED_HOSTS, Math.min(count, this.#room(totals)));
      if (hosts.length > 0) await db.run(SET_OWNER, JSON.stringify(hosts), token);
      return hosts;
    });
  }

  take(token: string, wants: ReadonlyMap<string, number>): Promise<FrontierRequest[]> {
    const hostsByCount = new Map<number, string[]>();
    for (const [host, count] of wants) {
      if (!hostsByCount.has(count)) hostsByCount.set(count, []);
      hostsByCount.get(count)?.push(host);
    }
    return this.#change(async (db, totals) => {
      const batches = [];
      for (const [each, hosts] of hostsByCount) {
        const requests = await takeRequests(db, token, hosts, { each, inAll: this.#room(totals) });
        totals.queued -= requests.length;
        totals.taken += requests.length;
        batches.push(requests);
      }
      return batches.flat();
    });
  }

  commit(token: string, results: Result[]): Promise<Receipt> {
    return this.#change(async (db, totals) => {
      const hosts = [...new Set(results.map((result) => result.host))];
      const owned = new Set(await column(db, OWNED_HOSTS, JSON.stringify(hosts), token));
      const accepted = results.filter((result) => owned.has(result.host));
      const items = accepted.flatMap(({ request, items = [] }) => items.map((json) => [request.key, json]));
      if (items.length > 0) await db.run(ADD_ITEMS, JSON.stringify(items));
      const found = accepted.flatMap((result) => result.found ?? []);
      return this.#apply(db, totals, accepted, found);
    });
  }

  release(token: string, hosts: string[]): Promise<void> {
    return this.#change(async (db, totals) =>
      this.#free(db, totals, await column(db, OWNED_HOSTS, JSON.stringify(hosts), token)),
    );
  }

  async hasPage(key: string): Promise<boolean> {
    const state = (await this.#database.use((db) => readEntries(db, [key]))).get(key)?.state;
    return state === State.fetched || state === State.reached;
  }

  counts(): Promise<Counts> {
    return this.#change(async (_db, totals) => totals);
  }

  async *unfetched({ queued, labels }: { queued: boolean; labels: string[] }): AsyncIterable<Discovery[]> {
    const select = `
      SELECT ${REQUEST_COLUMNS}, label, id FROM requests WHERE (label IN ${LIST} OR state = $2) AND id > $3 ORDER BY id`;
    const state = queued ? State.queued : null;
    for await (const rows of this.#pages<[...RequestRow, string | null, number]>(
      select,
      JSON.stringify(labels),
      state,
    )) {
      yield rows.map((row) => ({ request: toRequest(row), skip: row[5] ?? undefined }));
    }
  }

  async *items(): AsyncIterable<string[]> {
    for await (const rows of this.#pages<[string, number]>('SELECT json, id FROM items WHERE id > $1 ORDER BY id')) {
      yield rows.map(([json]) => json);
    }
  }

  close(): Promise<void> {
    return this.#database.close();
  }

  /** Reads a query in pieces. Its last column is an id, and its last parameter the id to start after. */
  async *#pages<Row extends Value[]>(select: string, ...values: Value[]): AsyncIterable<Row[]> {
    for (let after: Value = 0; ; ) {
      const start: Value = after;
      const rows: Row[] = await this.#database.use((db) =>
        db.all(`${select} LIMIT ${ROWS_PER_READ}`, ...values, start),
      );
      if (rows.length === 0) return;
      yield rows;
      after = rows.at(-1)?.at(-1) ?? null;
    }
  }

  /** Runs `work` in a transaction that also stores what it does to the totals. */
  #change<T>(work: (db: Connection, totals: Totals) => Promise<T>): Promise<T> {
    return this.#database.transaction(async (db) => {
      const [before = ''] = await column(db, 'SELECT totals FROM crawl');
      const totals: Totals = JSON.parse(before);
      const result = await work(db, totals);
      const after = JSON.stringify(totals);
      if (after !== before) await db.run('UPDATE crawl SET totals = $1', after);
      return result;
    });
  }

  /** How many more requests may be out before the page limit is covered. */
  #room({ pages, taken }: Totals): number {
    return Math.max(0, Math.min(this.#limits.maxPages - pages - taken, Number.MAX_SAFE_INTEGER));
  }

  async #apply(db: Connection, totals: Totals, accepted: Result[], found: Discovery[]): Promise<Receipt> {
    const keys = found.map(({ request }) => request.key);
    for (const { request, ending } of accepted) {
      keys.push(request.key);
      if (ending.kind === 'page' && ending.landedOn !== request.key) keys.push(ending.landedOn);
    }
    const ledger = new Ledger(await readEntries(db, keys), totals);
    for (const result of accepted) ledger.settle(result);
    for (const discovery of found) ledger.discover(discovery);
    await writeEntries(db, ledger.changed);

    const { fedHosts, newSkips, sitemapSites } = ledger;
    if (fedHosts.size > 0) await db.run(ADD_HOSTS, JSON.stringify([...fedHosts]));
    for (const host of await this.#promote(db, totals, [...sitemapSites])) fedHosts.add(host);
    return { counts: totals, accepted, newSkips, fedHosts };
  }

  async #free(db: Connection, totals: Totals, hosts: string[]): Promise<void> {
    const list = JSON.stringify(hosts);
    const returned = await db.run(RETURN_TAKEN, list);
    totals.taken -= returned;
    totals.queued += returned;
    await db.run(DROP_DRAINED_HOSTS, list);
    await db.run(SET_OWNER, list, null);
    await this.#promote(db, totals, hosts);
  }

  async #promote(db: Connection, totals: Totals, sites: string[]): Promise<string[]> {
    if (sites.length === 0 || totals.queued >= this.#room(totals)) return [];
    const hosts = await promoteSitemaps(db, sites);
    if (hosts.length > 0) await db.run(ADD_HOSTS, JSON.stringify(hosts));
    totals.queued += hosts.length;
    return hosts;
  }
}
