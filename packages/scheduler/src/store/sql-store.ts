import type { HostRecords } from '../records.js';
import type { Connection, Database } from './database.js';
import { addHosts, assignHosts, freeHosts, ownedAmong } from './host-rows.js';
import { keysIn, Ledger, State, type Totals } from './ledger.js';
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
  Crew,
  Discovery,
  FrontierRequest,
  KeptPage,
  Notes,
  Receipt,
  Result,
  Store,
  StoreLimits,
} from './store.js';

const UNFETCHED = `
  SELECT ${REQUEST_COLUMNS}, label, id FROM requests WHERE (label IN ${LIST} OR state = $2) AND id > $3
  ORDER BY id LIMIT ${ROWS_PER_READ}`;

async function readTotals(db: Connection): Promise<Totals> {
  const [json = ''] = await column(db, 'SELECT totals FROM crawl');
  return JSON.parse(json);
}

/** The store in SQL, as one process uses it. */
export class SqlStore implements Store {
  readonly records: HostRecords;
  readonly notes: Notes;
  readonly crew?: Crew;
  readonly #database: Database;
  readonly #limits: StoreLimits;

  constructor(database: Database, limits: StoreLimits, forRecords = database) {
    this.#database = database;
    this.#limits = limits;
    ({ records: this.records, notes: this.notes } = sqlRecords(forRecords));
  }

  /** For the only process on a state: takes back what its predecessor held or put off. */
  recover(): Promise<void> {
    return this.change(async (db, totals) => {
      await this.free(db, totals, await column(db, 'SELECT name FROM hosts WHERE owner IS NOT NULL'), true);
      await reviveDeferred(db, totals);
    });
  }

  revive(): Promise<void> {
    return this.change(reviveDeferred);
  }

  add(found: Discovery[]): Promise<Receipt> {
    const keys = found.map(({ request }) => request.key);
    return this.change(async (db, totals) => {
      const ledger = new Ledger(await readEntries(db, keys), totals);
      ledger.discover(found);
      return this.#save(db, totals, ledger, []);
    });
  }

  claim(token: string, count: number): Promise<string[]> {
    return this.change(async (db, totals) => {
      // Sitemaps that a covered page limit held back are due after all if skips have freed some of it.
      if (totals.queued + totals.taken === 0) await this.#promote(db, totals, await column(db, SITES_WITH_SITEMAPS));
      const hosts = await this.pickHosts(db, token, Math.min(count, this.#room(totals)));
      assignHosts(db, totals, token, hosts);
      return hosts;
    });
  }

  protected pickHosts(db: Connection, _token: string, count: number): Promise<string[]> {
    return column(db, 'SELECT name FROM hosts WHERE owner IS NULL ORDER BY id LIMIT $1', count);
  }

  take(token: string, wants: ReadonlyMap<string, number>): Promise<FrontierRequest[]> {
    const hostsByCount = new Map<number, string[]>();
    for (const [host, count] of wants) {
      if (!hostsByCount.has(count)) hostsByCount.set(count, []);
      hostsByCount.get(count)?.push(host);
    }
    return this.change(async (db, totals) => {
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
    return this.change((db, totals) => this.commitIn(db, totals, token, results));
  }

  protected async commitIn(db: Connection, totals: Totals, token: string, results: Result[]): Promise<Receipt> {
    const hosts = [...new Set(results.map((result) => result.host))];
    const [owned, entries] = await Promise.all([ownedAmong(db, token, hosts), readEntries(db, keysIn(results))]);
    const held = new Set(owned);
    const inForce = results.filter((result) => held.has(result.host));
    const ledger = new Ledger(entries, totals);
    const accepted = inForce.filter((result) => ledger.settle(result));
    // Links stand even if their page does not, as the crawl will not offer them twice.
    for (const { found } of inForce) if (found) ledger.discover(found);
    keepPages(db, accepted, totals);
    return this.#save(db, totals, ledger, accepted);
  }

  release(token: string, hosts: string[]): Promise<void> {
    return this.change(async (db, totals) => this.free(db, totals, await ownedAmong(db, token, hosts), false));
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

  counts(): Promise<Counts> {
    return this.#database.use(readTotals);
  }

  async *unfetched({ queued, labels }: { queued: boolean; labels: string[] }): AsyncIterable<Discovery[]> {
    const values = [JSON.stringify(labels), queued ? State.queued : null];
    for await (const rows of inPieces<[...RequestRow, string | null, number]>(this.#database, UNFETCHED, values, 0)) {
      yield rows.map((row) => ({ request: toRequest(row), skip: row[8] ?? undefined }));
    }
  }

  keptPages(after = 0, last = Number.MAX_SAFE_INTEGER): AsyncIterable<KeptPage[]> {
    return readPages(this.#database, after, last);
  }

  keptPage(key: string): Promise<KeptPage | undefined> {
    return this.#database.use((db) => readPage(db, key));
  }

  changes(): Promise<Record<Change, number>> {
    return this.#database.use(countChanges);
  }

  beginRound(): Promise<void> {
    return this.change(beginRound);
  }

  endRound(): Promise<void> {
    return this.change(endRound);
  }

  retry(labels: string[], others: string): Promise<number> {
    return this.change((db, totals) => retry(db, totals, labels, others));
  }

  close(): Promise<void> {
    return this.#database.close();
  }

  /** Runs `work` in a transaction that also stores what it does to the totals. */
  protected change<T>(work: (db: Connection, totals: Totals) => T | Promise<T>): Promise<T> {
    return this.#database.transaction(async (db) => {
      const totals = await this.lockTotals(db);
      const before = JSON.stringify(totals);
      const result = await work(db, totals);
      const after = JSON.stringify(totals);
      if (after !== before) db.write('UPDATE crawl SET totals = $1', after);
      return result;
    });
  }

  protected lockTotals(db: Connection): Promise<Totals> {
    return readTotals(db);
  }

  /** How many more requests may be out before the page limit is covered. */
  #room({ pages, taken }: Totals): number {
    return Math.max(0, Math.min(this.#limits.maxPages - pages - taken, Number.MAX_SAFE_INTEGER));
  }

  async #save(db: Connection, totals: Totals, ledger: Ledger, accepted: Result[]): Promise<Receipt> {
    writeEntries(db, ledger.changed);
    const { fedHosts, shortcuts, sitemapSites } = ledger;
    addHosts(db, [...fedHosts]);
    for (const host of await this.#promote(db, totals, [...sitemapSites])) fedHosts.add(host);
    return { counts: totals, accepted, fedHosts, shortcuts };
  }

  protected async free(db: Connection, totals: Totals, hosts: string[], lapsed: boolean): Promise<void> {
    await freeHosts(db, totals, hosts, lapsed);
    await this.#promote(db, totals, hosts);
  }

  async #promote(db: Connection, totals: Totals, sites: string[]): Promise<string[]> {
    if (sites.length === 0 || totals.queued >= this.#room(totals)) return [];
    const hosts = await promoteSitemaps(db, sites);
    addHosts(db, hosts);
    totals.queued += hosts.length;
    return hosts;
  }
}
