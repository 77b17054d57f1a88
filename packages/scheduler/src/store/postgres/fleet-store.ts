import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, StoreError } from '../database.js';
import type { Totals } from '../ledger.js';
import { column, LIST } from '../sql.js';
import { SqlStore } from '../sql-store.js';
import type { Crew, Receipt, Result, Share, StoreLimits, Worker } from '../store.js';
import type { Postgres } from './driver.js';
import type { Member } from './member.js';

const FLOOR_POLL_MS = { first: 5, longest: 200 };
/** Enough to replace one broken connection. */
const HURRIED_PATIENCE_MS = 2000;

const LAPSED = 'FROM workers WHERE crawls AND expires <= clock_timestamp()';
const LIVE = 'FROM workers WHERE crawls AND expires > clock_timestamp()';

/** Each change of the frontier locks this one row, so the counters and the page limit hold across the fleet. */
const LOCK_TOTALS = `SELECT totals, EXISTS (SELECT 1 ${LAPSED})::int FROM crawl FOR UPDATE`;

/** Chores: a lapsed worker's hosts are to be freed, or with no host left a sitemap may be due. */
const CHORES_AND_FREE_HOSTS = `
  SELECT (EXISTS (SELECT 1 ${LAPSED}) OR NOT EXISTS (SELECT 1 FROM hosts))::int,
    EXISTS (SELECT 1 FROM hosts WHERE owner IS NULL)::int`;

/** Counting further could not change anyone's share, since no worker takes that many. */
const COUNTED_HOSTS_PER_WORKER = 20_000;
const SHARE = `
  SELECT (SELECT COUNT(*) FROM (SELECT 1 FROM hosts LIMIT live * ${COUNTED_HOSTS_PER_WORKER}) AS counted), live
  FROM (SELECT GREATEST(COUNT(*), 1) AS live ${LIVE}) AS crew`;

/** A claim holds the fleet's lock, so it looks at only so many hosts, however many belong to others' domains. */
const SEARCHED_AT_ONCE = 1024;
const STRETCH = `SELECT id, name, domain FROM hosts WHERE owner IS NULL AND id > $1 ORDER BY id LIMIT ${SEARCHED_AT_ONCE}`;
const END_OF_STRETCH = `SELECT id FROM (${STRETCH}) AS stretch ORDER BY id OFFSET ${SEARCHED_AT_ONCE - 1}`;

/** A registrable domain stays with one worker, which is how its cap holds across the fleet. */
const CANDIDATES = `
  SELECT name, domain, holder FROM (
    SELECT id, name, domain, (SELECT owner FROM hosts AS kin WHERE kin.domain = stretch.domain AND owner IS NOT NULL LIMIT 1) AS holder
    FROM (${STRETCH}) AS stretch WHERE EXISTS (SELECT 1 FROM workers WHERE token = $2 AND expires > clock_timestamp())
  ) AS unowned WHERE COALESCE(holder, $2) = $2 ORDER BY id LIMIT $3`;

const WORKERS = `
  SELECT name, (SELECT COUNT(*) FROM hosts WHERE owner = token), (extract(epoch FROM joined) * 1000)::bigint ${LIVE} ORDER BY joined`;

/** The store for several workers. There is no coordinator: whoever comes upon a lapsed lease frees its hosts. */
export class FleetStore extends SqlStore implements Crew {
  override readonly crew = this;
  readonly #frontier: Postgres;
  readonly #side: Postgres;
  readonly #member: Member | undefined;
  /** The token under which this worker is `alone`. */
  #floor: string | undefined;
  /** The id of the host after which the next claim looks. */
  #searchAfter = 0;

  /** Without a member it only reads. */
  constructor(frontier: Postgres, side: Postgres, member: Member | undefined, limits: StoreLimits) {
    super(frontier, limits, side);
    this.#frontier = frontier;
    this.#side = side;
    this.#member = member;
    this.records.fleet = member;
  }

  protected override async lockTotals(db: Connection): Promise<Totals> {
    const [[json, anyLapsed] = ['', 0]] = await db.all<[string, number]>(LOCK_TOTALS);
    const totals: Totals = JSON.parse(json);
    if (this.#floor && this.#floor !== totals.floor) {
      throw new StoreError('this worker stalled for longer than its lease, and another took its place');
    }
    if (!anyLapsed) return totals;
    const tokens = JSON.stringify(await column(db, `DELETE ${LAPSED} RETURNING token`));
    await this.free(db, totals, await column(db, `SELECT name FROM hosts WHERE owner IN ${LIST}`, tokens), true);
    db.write('UPDATE crawl SET totals = $1', JSON.stringify(totals));
    return totals;
  }

  /** Most claims would find nothing. Those stay out of the line for the lock. */
  override async claim(token: string, count: number): Promise<string[]> {
    const isWorthLocking = await this.#frontier.use(async (db) => {
      const [[hasChores, hasFreeHosts] = []] = await db.all<[number, number]>(CHORES_AND_FREE_HOSTS);
      return hasChores || (hasFreeHosts && (await this.pickHosts(db, token, count)).length > 0);
    });
    return isWorthLocking ? super.claim(token, count) : [];
  }

  protected override async pickHosts(db: Connection, token: string, count: number): Promise<string[]> {
    const [candidates, [[owned] = [0]], share] = await Promise.all([
      db.all<[string, string, string | null]>(CANDIDATES, this.#searchAfter, token, count),
      db.all<[number]>('SELECT COUNT(*) FROM hosts WHERE owner = $1', token),
      shareIn(db),
    ]);
    if (candidates.length === 0) {
      [[this.#searchAfter] = [0]] = await db.all<[number]>(END_OF_STRETCH, this.#searchAfter);
      return [];
    }
    let room = share.hosts - owned;
    const domains = new Set<string>();
    return candidates.flatMap(([name, domain, holder]) => {
      if (room <= 0 && !holder && !domains.has(domain)) return [];
      room--;
      domains.add(domain);
      return name;
    });
  }

  protected override async commitIn(
    db: Connection,
    totals: Totals,
    token: string,
    results: Result[],
  ): Promise<Receipt> {
    const after = totals.lastKept;
    const receipt = await super.commitIn(db, totals, token, results);
    // A worker delivers each commit's rows before it makes the next, so only its last can be undelivered.
    if (totals.lastKept > after) totals.lastCommits = { ...totals.lastCommits, [token]: [after, totals.lastKept] };
    return receipt;
  }

  get token(): string {
    return this.#member?.token ?? '';
  }

  fairShare(): Promise<Share> {
    return this.#frontier.use(shareIn);
  }

  async workers(): Promise<Worker[]> {
    const rows = await this.#frontier.use((db) => db.all<[string, number, number]>(WORKERS));
    return rows.map(([name, hosts, joined]) => ({ name, hosts, since: new Date(joined).toISOString() }));
  }

  async alone<T>(work: () => Promise<T>): Promise<T> {
    for (let waitMs = FLOOR_POLL_MS.first; ; waitMs = Math.min(2 * waitMs, FLOOR_POLL_MS.longest)) {
      this.#floor = await this.change((db, totals) => takeFloor(db, totals, this.token));
      if (this.#floor) break;
      await sleep(waitMs);
    }
    try {
      return await work().finally(() => this.change((_db, totals) => delete totals.floor));
    } finally {
      this.#floor = undefined;
    }
  }

  hurry(): void {
    this.#frontier.loseHope(HURRIED_PATIENCE_MS);
    this.#side.loseHope(HURRIED_PATIENCE_MS);
  }

  adoptUndelivered(): Promise<[after: number, last: number][]> {
    return this.change(async (db, totals) => {
      const live = new Set(await column(db, `SELECT token ${LIVE}`));
      const commits = Object.entries(totals.lastCommits ?? {});
      totals.lastCommits = Object.fromEntries(commits.filter(([token]) => live.has(token) && token !== this.token));
      return commits.filter(([token]) => !live.has(token)).map(([, range]) => range);
    });
  }

  override async close(): Promise<void> {
    this.#side.loseHope();
    // If the server is down, the lease runs out by itself.
    await this.#member?.leave().catch(() => {});
    await Promise.all([this.#frontier.close(), this.#side.close()]);
  }
}

/** It ends with its holder's lease. A lock of the database's own would outlast a frozen worker or a dead machine. */
async function takeFloor(db: Connection, totals: Totals, token: string): Promise<string | undefined> {
  const live = await column(db, `SELECT token ${LIVE}`);
  if (!live.includes(token) || (totals.floor && live.includes(totals.floor))) return undefined;
  totals.floor = token;
  return token;
}

async function shareIn(db: Connection): Promise<Share> {
  const [[hosts, workers] = [0, 1]] = await db.all<[number, number]>(SHARE);
  return { hosts: Math.ceil(hosts / workers), workers };
}
