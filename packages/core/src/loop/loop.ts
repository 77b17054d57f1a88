import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import { hostLimits } from '@mannerly/fetcher';
import {
  type Counts,
  type Discovery,
  type FrontierRequest,
  Latch,
  type Receipt,
  type Result,
  type Store,
} from '@mannerly/scheduler';
import type { Exit } from '../exit.js';
import type { Settings } from '../options.js';
import type { Backlog } from './backlog.js';
import { Brakes, type Job, Lane } from './lane.js';
import { Surplus } from './surplus.js';
import { Trickle } from './trickle.js';

const COMMIT_EVERY = { results: 32, ms: 100 };
/** Hosts in hand, most of them waiting out a gap. It bounds memory however wide the crawl. */
const MAX_LANES = 16_384;
const CLAIMS_PER_ROUND = 1024;
const BALANCE_EVERY_MS = 1000;

/** What the loop drives. `Report` is what a job has to say once it is safely stored. */
export interface Worker<Fetched, Report extends Result> {
  /** The part of a job that needs its host. */
  fetch(job: Job): Promise<Fetched>;
  /** The rest, during which the host already serves the next job. */
  digest(job: Job, fetched: Fetched): Promise<Report>;
  stored(receipt: Receipt, reports: Report[]): Promise<void>;
}

export interface LoopParts {
  settings: Settings;
  store: Store;
  door: Exit;
  backlog: Backlog;
}

/** The one crawl loop: claim hosts, take their requests, commit the results. Each round batches all three. */
export class Loop<Fetched, Report extends Result> {
  counts: Counts;
  /** Opens after each round. */
  readonly rounds = new Latch();
  readonly #parts: LoopParts;
  readonly #worker: Worker<Fetched, Report>;
  readonly #crawlRound: number;
  readonly #ownToken = randomUUID();
  readonly #lanes = new Map<string, Lane>();
  /** The lanes to look at in the next round. */
  readonly #stirred = new Set<Lane>();
  readonly #brakes = new Brakes();
  readonly #surplus = new Surplus();
  readonly #trickle = new Trickle();
  readonly #alarm = new Latch();
  #done: { job: Job; report: Report }[] = [];
  #awake = true;
  #mayClaim = true;
  #commitIsDue = false;
  #balancedAt = 0;
  #expectsMore = true;
  #stopping = false;
  #failure: { error: unknown } | undefined;

  constructor(parts: LoopParts, counts: Counts, worker: Worker<Fetched, Report>) {
    this.#parts = parts;
    this.#worker = worker;
    this.counts = counts;
    this.#crawlRound = counts.round;
    parts.store.records.fleet?.on('lapse', () => this.#loseAll());
  }

  get #token(): string {
    return this.#parts.store.crew?.token ?? this.#ownToken;
  }

  get isStopping(): boolean {
    return this.#stopping;
  }

  async run(): Promise<void> {
    const ticker = setInterval(() => {
      this.#mayClaim = this.#commitIsDue = true;
      this.#wake();
    }, COMMIT_EVERY.ms);
    try {
      do {
        if (!this.#awake) await this.#alarm.wait();
        // Lets the event loop deliver all that is due, so that one round serves it all.
        await nextTick();
        this.#awake = false;
        await this.#commit();
        await this.#feedLanes();
        await this.#claim();
        await this.#balance();
        this.rounds.open();
      } while (!(await this.#isOver()));
    } catch (error) {
      this.fail(error);
    } finally {
      this.#stopping = true;
      clearInterval(ticker);
      this.rounds.open();
    }
    if (this.#failure) throw this.#failure.error;
  }

  /** Queues requests that no page's commit carries. */
  async add(found: Discovery[]): Promise<void> {
    await this.#absorb(await this.#parts.store.add(found), []);
    this.#wake();
  }

  /** Lets the loop end once the frontier is empty. */
  noMoreSeeds(): void {
    this.#expectsMore = false;
    this.#wake();
  }

  /** Finishes the work in hand and starts no more. */
  stop(): void {
    this.#halt((lane) => lane.stop());
  }

  /** Drops the work in hand. What was already finished is still stored. */
  abort(): void {
    this.#halt((lane) => lane.abort());
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
    this.abort();
  }

  #halt(haltLane: (lane: Lane) => void): void {
    this.#stopping = true;
    this.#parts.store.crew?.hurry();
    this.#haltLanes([...this.#lanes.values()], haltLane);
  }

  #haltLanes(lanes: Lane[], haltLane: (lane: Lane) => void): void {
    for (const lane of lanes) {
      haltLane(lane);
      this.#stirred.add(lane);
    }
    this.#commitSoon();
  }

  /** The lease has lapsed, so the hosts may be another's by now, and nothing in hand can be committed. */
  #loseAll(): void {
    for (const lane of this.#lanes.values()) lane.abort();
    this.#lanes.clear();
    this.#done = [];
  }

  #holds(lane: Lane): boolean {
    return this.#lanes.get(lane.host) === lane;
  }

  /** Lets go of hosts for workers that have fewer, and learns what the others have done. */
  async #balance(): Promise<void> {
    const { store } = this.#parts;
    if (!store.crew || performance.now() - this.#balancedAt < BALANCE_EVERY_MS) return;
    this.#balancedAt = performance.now();
    this.counts = await store.counts();
    const share = await store.crew.fairShare();
    const running = [...this.#lanes.values()].filter((lane) => !lane.isStopped);
    this.#haltLanes(this.#surplus.among(running, share), (lane) => lane.stop());
  }

  #wake(): void {
    this.#awake = true;
    this.#alarm.open();
  }

  async #commit(): Promise<void> {
    if (this.#done.length === 0 || !this.#commitIsDue) return;
    this.#commitIsDue = false;
    const done = this.#done;
    this.#done = [];
    const reports = done.map(({ report }) => report);
    const receipt = await this.#parts.store.commit(this.#token, reports);
    for (const { job } of done) this.#end(job);
    await this.#absorb(receipt, receipt.accepted as Report[]);
  }

  async #absorb(receipt: Receipt, reports: Report[]): Promise<void> {
    this.counts = receipt.counts;
    for (const host of receipt.fedHosts) {
      const lane = this.#lanes.get(host);
      if (!lane) this.#mayClaim = true;
      else this.#stir(lane);
    }
    await this.#worker.stored(receipt, reports);
  }

  #stir(lane: Lane): void {
    lane.isDry = false;
    this.#stirred.add(lane);
  }

  #end(job: Job): void {
    job.lane.jobEnded(job);
    this.#stir(job.lane);
  }

  async #feedLanes(): Promise<void> {
    const low = [...this.#stirred].filter((lane) => lane.isRunningLow && this.#holds(lane));
    this.#stirred.clear();
    const open = low.filter((lane) => !lane.isStopped);
    if (open.length > 0) {
      const now = performance.now();
      const wants = new Map(open.map((lane) => [lane.host, lane.appetite(now)]));
      const taken = new Map(open.map((lane) => [lane.host, [] as FrontierRequest[]]));
      for (const request of await this.#parts.store.take(this.#token, wants)) taken.get(request.host)?.push(request);
      for (const lane of open.filter((each) => !each.isStopped)) {
        lane.fill(taken.get(lane.host) ?? []);
        this.#startJobs(lane);
        // What its finished jobs have found may be all that there is for it.
        if (this.#done.length > 0 && this.#isStarving(lane)) this.#commitSoon();
      }
    }
    await this.#release(low.filter((lane) => lane.jobs === 0 && this.#holds(lane)));
  }

  #commitSoon(): void {
    this.#commitIsDue = true;
    this.#wake();
  }

  async #release(lanes: Lane[]): Promise<void> {
    if (lanes.length === 0) return;
    const hosts = lanes.map((lane) => lane.host);
    const { door, store } = this.#parts;
    for (const host of hosts) this.#lanes.delete(host);
    await Promise.all(lanes.map((lane) => door.release(lane.host, lane.knownOrigins)));
    await store.release(this.#token, hosts);
    this.#mayClaim = true;
  }

  async #claim(): Promise<void> {
    const { settings, store, door, backlog } = this.#parts;
    // A host whose page waits to be read will want its slot back. More hosts would only crowd out its connection.
    const spareSlots = door.spareSlots - this.#trickle.waiting - this.#done.length;
    const room = Math.min(CLAIMS_PER_ROUND, MAX_LANES - this.#lanes.size, spareSlots);
    if (!this.#mayClaim || room <= 0 || backlog.isFull || this.#stopping) return;
    this.#mayClaim = false;
    const hosts = await store.claim(this.#token, room);
    // A refresh can begin while this worker is idle, and what it remembers having seen would then hide links.
    if (hosts.length > 0 && this.#lanes.size === 0 && (await store.counts()).round !== this.#crawlRound) this.stop();
    for (const host of hosts) {
      const width = Math.min(hostLimits(settings, host).hostConcurrency, settings.concurrency, MAX_LANES);
      // Signals are costly to make, and only in a fleet does one lane stop without the others.
      const lane = new Lane(host, width, store.crew ? new Brakes() : this.#brakes);
      this.#lanes.set(host, lane);
      this.#stirred.add(lane);
      if (this.#stopping) lane.stop();
    }
    if (hosts.length === room) this.#mayClaim = true;
    if (hosts.length > 0) this.#wake();
  }

  async #isOver(): Promise<boolean> {
    if (this.#lanes.size > 0) return false;
    // Read first: seeds that are added during the count must not be taken for the last.
    const expectsMore = this.#expectsMore;
    const mayClaim = this.#mayClaim;
    if (this.#stopping) return true;
    this.counts = await this.#parts.store.counts();
    const { queued, claimed, pages } = this.counts;
    return !mayClaim && claimed === 0 && !expectsMore && (queued === 0 || pages >= this.#parts.settings.maxPages);
  }

  #startJobs(lane: Lane): void {
    for (let job = lane.start(); job; job = lane.start()) this.#work(job);
  }

  async #work(job: Job): Promise<void> {
    const { lane } = job;
    try {
      const fetched = await this.#worker.fetch(job).finally(() => this.#fetchEnded(lane));
      // Only a gap gains from answers being taken in before pages are read.
      if (this.#parts.door.scheduler.gapMs(lane.host) > 0) await this.#trickle.pass();
      const report = await this.#parts.backlog.during(() => this.#worker.digest(job, fetched));
      if (!this.#holds(lane)) return;
      this.#done.push({ job, report });
      if (this.#isStarving(lane) || this.#done.length >= COMMIT_EVERY.results) this.#commitSoon();
    } catch (error) {
      // An interrupted job has no result, and goes back to the line when its host is released.
      if (error !== lane.waits.signal.reason && !lane.work.signal.aborted) this.fail(error);
      this.#end(job);
      this.#wake();
    }
  }

  #fetchEnded(lane: Lane): void {
    lane.fetchEnded();
    this.#startJobs(lane);
    if (!lane.isRunningLow || lane.isDry) return;
    this.#stirred.add(lane);
    if (this.#isQuick(lane)) this.#wake();
  }

  /** A host with a long gap loses nothing by waiting for the next regular round, which then serves many at once. */
  #isQuick(lane: Lane): boolean {
    return lane.isStopped || this.#parts.door.scheduler.gapMs(lane.host) < 3 * COMMIT_EVERY.ms;
  }

  #isStarving(lane: Lane): boolean {
    return lane.isHungry && this.#isQuick(lane);
  }
}
