import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { hostname } from 'node:os';
import type { Fleet } from '../../fleet.js';
import { type Database, StoreError } from '../database.js';
import { LeasedPaces } from './leased-paces.js';

const BEAT_MS = 100;
/** Shares of the lease: when it is renewed, and when it counts as over here, well before it is over in the database. */
const RENEW_AFTER = 0.2;
const TRUST_FOR = 0.8;

const EXPIRY = `clock_timestamp() + $2::float8 * interval '1 millisecond'`;
const JOIN = `INSERT INTO workers (token, expires, crawls, name) VALUES ($1, ${EXPIRY}, $3::int = 1, $4)`;
const RENEW = `UPDATE workers SET expires = ${EXPIRY} WHERE token = $1 AND expires > clock_timestamp()`;
const RESIGN = 'UPDATE workers SET expires = LEAST(expires, clock_timestamp()) WHERE token = $1';
/** A crawling worker's row goes when its hosts are freed. */
const TIDY = 'DELETE FROM workers WHERE NOT crawls AND expires <= clock_timestamp()';

/** Keeps this process's lease, on a connection that never waits for the frontier's lock. */
export class Member extends EventEmitter<{ lapse: []; beat: [wanted: ReadonlySet<string>] }> implements Fleet {
  /** Empty while there is no lease. */
  token = '';
  readonly paces: LeasedPaces;
  readonly #database: Database;
  readonly #leaseMs: number;
  readonly #crawls: boolean;
  /** When the last renewal was sent, by both clocks: one can be set, and the other stands still in a suspend. */
  #renewed: { monotonic: number; wall: number } | undefined;
  #lapsedToken: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isBeating = false;

  constructor(database: Database, { leaseMs, crawls }: { leaseMs: number; crawls: boolean }) {
    super();
    this.#database = database;
    this.#leaseMs = leaseMs;
    this.#crawls = crawls;
    this.paces = new LeasedPaces(database, this);
  }

  async start(): Promise<void> {
    await this.#join();
    this.#timer = setInterval(() => this.#tick(), BEAT_MS).unref();
    this.paces.onBusy = () => this.#timer?.ref();
  }

  #age(): number {
    if (!this.#renewed) return Infinity;
    return Math.max(performance.now() - this.#renewed.monotonic, Date.now() - this.#renewed.wall);
  }

  isCurrent(): boolean {
    if (this.#age() < this.#leaseMs * TRUST_FOR) return true;
    this.#lapse();
    return false;
  }

  #lapse(): void {
    if (!this.#renewed) return;
    this.#renewed = undefined;
    this.#lapsedToken = this.token;
    this.token = '';
    this.paces.forgetHeld();
    this.emit('lapse');
  }

  #tick(): void {
    this.isCurrent();
    // A process must not exit on hosts that it holds, or the others would wait out its lease.
    if (!this.paces.isBusy) this.#timer?.unref();
    if (this.#isBeating) return;
    this.#isBeating = true;
    this.#beat()
      // The lease then runs out by itself, and the next beat tries again.
      .catch((error) => this.paces.failAll(error))
      .finally(() => {
        this.#isBeating = false;
      });
  }

  async #beat(): Promise<void> {
    if (!this.isCurrent()) await this.#join();
    else if (this.#age() > this.#leaseMs * RENEW_AFTER) await this.#renew();
    this.emit('beat', await this.paces.poll(this.#database));
  }

  #join(): Promise<void> {
    return this.#database.use(async (db) => {
      if (this.#lapsedToken) await db.run(RESIGN, this.#lapsedToken);
      await db.run(TIDY);
      const sent = { monotonic: performance.now(), wall: Date.now() };
      // A fresh token for each try, since an interrupted one may have left a row whose lease is already running.
      const token = randomUUID();
      await db.run(JOIN, token, this.#leaseMs, Number(this.#crawls), `${hostname()}:${process.pid}`);
      this.token = token;
      this.#renewed = sent;
    });
  }

  #renew(): Promise<void> {
    return this.#database.use(async (db) => {
      const sent = { monotonic: performance.now(), wall: Date.now() };
      const isRenewed = this.isCurrent() && (await db.run(RENEW, this.token, this.#leaseMs)) > 0;
      if (isRenewed && this.isCurrent()) this.#renewed = sent;
      else this.#lapse();
    });
  }

  async leave(): Promise<void> {
    clearInterval(this.#timer);
    this.paces.failAll(new StoreError('it is closed'));
    await this.#database.use((db) => db.run(RESIGN, this.token));
  }
}
