import { setMaxListeners } from 'node:events';
import type { Discovery, FrontierRequest } from '@mannerly/scheduler';
import { Landings, type Spot } from './landings.js';
import type { EarlierPage } from './revisit.js';

/** A lane holds about as many requests as it gets through in this time, so priorities and the page limit stay fresh. */
const LOOKAHEAD_MS = 100;
const MAX_BATCH = 256;

/** A request from when it is taken until it is committed. */
export interface Job {
  readonly lane: Lane;
  /** As far as it has got: a redirect replaces it. */
  request: FrontierRequest;
  spot: Spot;
  /** What an earlier round kept of the page that it is at. */
  earlier?: EarlierPage;
  /** What it has turned up on the way. */
  readonly found: Discovery[];
}

/** What stops lanes. Those that share one stop together. */
export class Brakes {
  /** Ends a lane's waits. */
  readonly waits = new AbortController();
  /** Ends its open requests and its handlers. */
  readonly work = new AbortController();

  constructor() {
    setMaxListeners(0, this.waits.signal, this.work.signal);
  }
}

/** The crawl's work on one host that it has claimed. */
export class Lane {
  readonly host: string;
  readonly landings = new Landings();
  /** The origins whose rules it has read. */
  readonly knownOrigins = new Set<string>();
  readonly waits: AbortController;
  readonly work: AbortController;
  /** Jobs that were taken and are not yet committed. */
  jobs = 0;
  /** The store had no more for it when last asked. */
  isDry = false;
  readonly #width: number;
  #line: Job[] = [];
  #fetching = 0;
  #batch = 1;
  #filledAt = -Infinity;

  constructor(host: string, width: number, { waits, work }: Brakes) {
    this.host = host;
    this.#width = width;
    this.waits = waits;
    this.work = work;
  }

  get isHungry(): boolean {
    return this.#line.length === 0 && this.#fetching < this.#width;
  }

  /** Its line will run out within a round or two, and a store that is far away needs that long to refill it. */
  get isRunningLow(): boolean {
    return this.isHungry || (this.#batch > this.#width && this.#line.length < this.#batch / 2);
  }

  get isStopped(): boolean {
    return this.waits.signal.aborted;
  }

  /** How many requests to ask the store for. */
  appetite(now: number): number {
    const pace = (this.#batch * LOOKAHEAD_MS) / (now - this.#filledAt);
    // In powers of two, since the store serves the hosts that want the same number together.
    const batch = Math.min(2 ** Math.floor(Math.log2(pace)), this.#batch * 2, MAX_BATCH);
    this.#batch = Math.max(this.#width - this.#fetching, batch, 1);
    this.#filledAt = now;
    return this.#batch;
  }

  fill(requests: FrontierRequest[]): void {
    this.isDry = requests.length < this.#batch;
    this.jobs += requests.length;
    for (const request of requests) {
      this.#line.push({ lane: this, request, spot: this.landings.hold(request.key), found: [] });
    }
  }

  /** The next job to fetch, if there is one and the lane has room. */
  start(): Job | undefined {
    if (this.#fetching >= this.#width || this.#line.length === 0) return undefined;
    this.#fetching++;
    return this.#line.shift();
  }

  fetchEnded(): void {
    this.#fetching--;
  }

  jobEnded(job: Job): void {
    this.jobs--;
    this.landings.release(job.spot);
  }

  /** Starts nothing more. What is already out goes on. */
  stop(): void {
    for (const job of this.#line.splice(0)) this.jobEnded(job);
    this.waits.abort();
  }

  abort(): void {
    this.stop();
    this.work.abort();
  }
}
