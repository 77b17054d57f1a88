import type { PaceBook } from '../../fleet.js';
import { CLOCK_TICK_MS, type Pace } from '../../pace.js';
import { batcher } from '../batcher.js';
import type { Connection, Database } from '../database.js';
import { BATCH, column, LIST } from '../sql.js';

const isLive = (token: string) =>
  `EXISTS (SELECT 1 FROM workers WHERE token = ${token} AND expires > clock_timestamp())`;
const IS_FREE = `(paces.owner = $2 OR NOT ${isLive('paces.owner')})`;

const ASK = `
  INSERT INTO paces (host, owner) SELECT value, $2 FROM ${LIST} AS hosts ORDER BY value
  ON CONFLICT (host) DO UPDATE SET
    owner = CASE WHEN ${IS_FREE} THEN $2 ELSE paces.owner END,
    wanted_by = CASE
      WHEN ${IS_FREE} THEN NULLIF(paces.wanted_by, $2)
      WHEN ${isLive('paces.wanted_by')} THEN paces.wanted_by
      ELSE $2 END
  RETURNING host, owner, json, floor(extract(epoch FROM clock_timestamp() - saved_at) * 1000)::bigint`;

/** A host that is given back goes straight to whoever waits for it. */
const WRITE = `
  UPDATE paces SET
    json = COALESCE(value->>1, json),
    saved_at = CASE WHEN value->>1 IS NULL THEN saved_at ELSE clock_timestamp() END,
    owner = CASE WHEN (value->>2)::boolean THEN wanted_by ELSE owner END,
    wanted_by = CASE WHEN (value->>2)::boolean THEN NULL ELSE wanted_by END
  FROM ${BATCH} WHERE host = value->>0 AND owner = value->>3`;

const WANTED = 'SELECT host FROM paces WHERE owner = $1 AND wanted_by IS NOT NULL';

interface Write {
  host: string;
  pace: Pace | undefined;
  givesBack: boolean;
  token: string;
}

/** Times are stored as counted from the write, so workers' clocks need not agree, and any delay only lengthens a wait. */
function shifted(pace: Pace, byMs: number): Pace {
  return { ...pace, lastAt: pace.lastAt + byMs, pausedUntil: pace.pausedUntil + byMs };
}

/** Paces in PostgreSQL. One process holds each at a time, and a write by any other changes nothing. */
export class LeasedPaces implements PaceBook {
  /** Called when a host is asked for. */
  onBusy: (() => void) | undefined;
  readonly #member: { readonly token: string; isCurrent(): boolean };
  readonly #held = new Set<string>();
  readonly #awaited = new Map<string, { resolve(pace: Pace | undefined): void; reject(error: unknown): void }>();
  readonly #exchange: (call: Write | string) => Promise<void>;

  constructor(database: Database, member: { readonly token: string; isCurrent(): boolean }) {
    this.#member = member;
    this.#exchange = batcher(database, async (db, calls: (Write | string)[]) => {
      this.#write(
        db,
        calls.filter((call) => typeof call !== 'string'),
      );
      await this.#ask(
        db,
        calls.filter((call) => typeof call === 'string'),
      );
    });
  }

  get isBusy(): boolean {
    return this.#held.size + this.#awaited.size > 0;
  }

  take(host: string): Promise<Pace | undefined> {
    return new Promise((resolve, reject) => {
      this.onBusy?.();
      this.#awaited.set(host, { resolve, reject });
      this.#exchange(host).catch((error) => this.failAll(error));
    });
  }

  save(host: string, pace: Pace): Promise<void> {
    return this.#exchange({ host, pace, givesBack: false, token: this.#member.token });
  }

  giveBack(host: string, pace: Pace | undefined): Promise<void> {
    this.#held.delete(host);
    return this.#exchange({ host, pace, givesBack: true, token: this.#member.token });
  }

  /** Asks again for the hosts that others held, and learns which of ours they wait for. */
  async poll(database: Database): Promise<Set<string>> {
    await Promise.all([...this.#awaited.keys()].map(this.#exchange));
    return new Set(this.#held.size > 0 ? await database.use((db) => column(db, WANTED, this.#member.token)) : []);
  }

  forgetHeld(): void {
    this.#held.clear();
  }

  failAll(error: unknown): void {
    for (const { reject } of this.#awaited.values()) reject(error);
    this.#awaited.clear();
  }

  #write(db: Connection, writes: Write[]): void {
    const last = new Map<string, Write>();
    for (const write of writes) last.set(write.host, { ...write, pace: write.pace ?? last.get(write.host)?.pace });
    const now = Date.now();
    const rows = [...last.values()].map(({ host, pace, givesBack, token }) => [
      host,
      pace ? JSON.stringify(shifted(pace, -now)) : null,
      givesBack,
      token,
    ]);
    if (rows.length > 0) db.write(WRITE, JSON.stringify(rows));
  }

  async #ask(db: Connection, asked: string[]): Promise<void> {
    const hosts = [...new Set(asked)].filter((host) => this.#awaited.has(host));
    if (hosts.length === 0 || !this.#member.isCurrent()) return;
    const rows = await db.all<[string, string, string | null, number]>(ASK, JSON.stringify(hosts), this.#member.token);
    for (const [host, owner, json, ageMs] of rows) {
      if (!this.#member.isCurrent() || owner !== this.#member.token) continue;
      this.#held.add(host);
      this.#awaited
        .get(host)
        ?.resolve(json ? shifted(JSON.parse(json), Date.now() - ageMs + CLOCK_TICK_MS) : undefined);
      this.#awaited.delete(host);
    }
  }
}
