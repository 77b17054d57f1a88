import type { HostRecords } from '../records.js';
import { type Connection, type Database, StoreError } from './database.js';
import { Ledger, State, type Totals } from './ledger.js';
import { countChanges, keepPages, readPage, readPages } from './page-table.js';
import {
  promoteSitemaps,
  REQUEST_COLUMNS,
  type RequestRow,
  readEntries,
  SITES_WITH_SITEMAPS,
  takeRequests,
  toRequest,
  writeEntries,
} from './request-table.js';
import { beginRound, endRound, retry, reviveDeferred } from './rounds.js';
import { column, inPieces, LIST, ROWS_PER_READ } from './sql.js';
import { sqlRecords } from './sql-records.js';
import type {
  Change,
  Counts,
  Discovery,
  FrontierRequest,
  KeptPage,
  Notes,
  Receipt,
  Result,
  Store,
  StoreLimits,
} from './store.js';

const ADD_HOSTS = `INSERT INTO hosts (name) SELECT value FROM ${LIST} AS names WHERE true ON CONFLICT DO NOTHING`;
const OWNED_HOSTS = `SELECT name FROM hosts WHERE name IN ${LIST} AND owner = $2`;
const UNOWNED_HOSTS = 'SELECT name FROM hosts WHERE owner IS NULL ORDER BY id LIMIT $1';
const SET_OWNER = `UPDATE hosts SET owner = $2 WHERE name IN ${LIST}`;
const DROP_DRAINED_HOSTS = `
  DELETE FROM hosts WHERE name IN ${LIST}
  AND NOT EXISTS (SELECT 1 FROM requests WHERE host = hosts.name AND state = ${State.queued})`;
const RETURN_TAKEN = `UPDATE requests SET state = ${State.queued} WHERE state = ${State.taken} AND host IN ${LIST}`;
const UNFETCHED = `
  SELECT ${REQUEST_COLUMNS}, label, id FROM requests WHERE (label IN ${LIST} OR state = $2) AND id > $3
  ORDER BY id LIMIT ${ROWS_PER_READ}`;

/** The store in SQL. A host has a row in `hosts` for just as long as it has work or an owner. */
export class SqlStore implements Store {
  readonly records: HostRecords;
  readonly notes: Notes;
  readonly #database: Database;
  readonly #limits: StoreLimits;

  constructor(database: Database, limits: StoreLimits) {
    this.#database = database;
    this.#limits = limits;
    ({ records: this.records, notes: this.notes } = sqlRecords(database));
  }

  /** For the only process on a state: takes back what its predecessor held or put off. */
  recover(): Promise<void> {
    return this.#change(async (db, totals) => {
      await this.#free(db, totals, await column(db, 'SELECT name FROM hosts WHERE owner IS NOT NULL'));
      await reviveDeferred(db, totals);
    });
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
      return this.#apply(
        db,
        totals,
        results.filter((result) => owned.has(result.host)),
        [],
      );
    });
  }

  release(token: string, hosts: string[]): Promise<void> {
    return this.#change(async (db, totals) =>
      this.#free(db, totals, await column(db, OWNED_HOSTS, JSON.stringify(hosts), token)),
    );
  }

  async hasPage(key: string): Promise<boolean> {
    const state = await this.#stateOf(key);
    return state === State.fetched || state === State.reached;
  }

  async hasRequest(key: string): Promise<boolean> {
    return ((await this.#stateOf(key)) ?? State.leftOut) !== State.leftOut;
  }

  async #stateOf(key: string): Promise<State | undefined> {
    return (await this.#database.use((db) => readEntries(db, [key]))).get(key)?.state;
  }

  async counts(): Promise<Counts> {
    const [totals = ''] = await this.#database.use((db) => column(db, 'SELECT totals FROM crawl'));
    return JSON.parse(totals);
  }

  async *unfetched({ queued, labels }: { queued: boolean; labels: string[] }): AsyncIterable<Discovery[]> {
    const values = [JSON.stringify(labels), queued ? State.queued : null];
    for await (const rows of inPieces<[...RequestRow, string | null, number]>(this.#database, UNFETCHED, values, 0)) {
      yield rows.map((row) => ({ request: toRequest(row), skip: row[6] ?? undefined }));
    }
  }

  keptPages(after = 0): AsyncIterable<KeptPage[]> {
    return readPages(this.#database, after);
  }

  keptPage(key: string): Promise<KeptPage | undefined> {
    return this.#database.use((db) => readPage(db, key));
  }

  changes(): Promise<Record<Change, number>> {
    return this.#database.use(countChanges);
  }

  beginRound(): Promise<void> {
    return this.#change(beginRound);
  }

  endRound(): Promise<void> {
    return this.#change(endRound);
  }

  retry(labels: string[], others: string): Promise<number> {
    return this.#change((db, totals) => retry(db, totals, labels, others));
  }

  close(): Promise<void> {
    return this.#database.close();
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

  async #apply(db: Connection, totals: Totals, results: Result[], added: Discovery[]): Promise<Receipt> {
    const keys = added.map(({ request }) => request.key);
    for (const { request, ending, found = [] } of results) {
      keys.push(request.key);
      if (ending.kind === 'page' && ending.landedOn !== request.key) keys.push(ending.landedOn);
      for (const discovery of found) keys.push(discovery.request.key);
    }
    // libsql aborts the process when it reads such a text back.
    if (!keys.every((key) => key.isWellFormed())) throw new StoreError('A key holds half of a surrogate pair.');

    const ledger = new Ledger(await readEntries(db, keys), totals);
    const accepted = results.filter((result) => ledger.settle(result));
    for (const discovery of added) ledger.discover(discovery);
    // Links stand even if their page does not, as the crawl will not offer them twice.
    for (const { found = [] } of results) for (const discovery of found) ledger.discover(discovery);
    await writeEntries(db, ledger.changed);
    await keepPages(db, accepted, totals);

    const { fedHosts, sitemapSites } = ledger;
    if (fedHosts.size > 0) await db.run(ADD_HOSTS, JSON.stringify([...fedHosts]));
    for (const host of await this.#promote(db, totals, [...sitemapSites])) fedHosts.add(host);
    return { counts: totals, accepted, fedHosts };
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
