import type { Domain } from './domain.js';
import {
  backoffAfterFailure,
  backoffAfterSuccess,
  CLOCK_TICK_MS,
  concurrencyOf,
  gapMs,
  type HostLimits,
  newPace,
  type Pace,
  pauseOf,
  statesGap,
  type Wait,
  waitOf,
} from './pace.js';
import type { TurnOutcome, TurnRequest } from './turn.js';
import type { Waiter } from './waiter.js';

/** Several URLs must fail, so that one broken page cannot close a healthy host. */
const HOPELESS = { failures: 10, urls: 5, pauseMs: 10 * 60_000 };

function urgency(request: TurnRequest): number {
  if (!request.timing) return 2;
  return request.background ? 0 : 1;
}

/** One host's pace and the line of requests that wait for it. It reads no clock and sets no timer. */
export class Host {
  readonly name: string;
  readonly domain: Domain;
  readonly pace: Pace;
  readonly waiters: Waiter[] = [];
  openTurns = 0;
  /** Whether a request is known to have left. */
  contacted: boolean;
  /** Set while the first waiter waits for a time to come. */
  sleep: { wait: Wait; timer: NodeJS.Timeout } | undefined;
  /** When it was loaded, or its last turn ended. */
  usedAt: number;
  /** Whether it has had a page since it was loaded. Only then does it make way for another process. */
  hasServed = false;
  /** Another process waits for it, so it starts no more turns here. */
  isYielding = false;
  /** The last write of `pace`. */
  stored: Promise<void> = Promise.resolve();

  readonly #limits: HostLimits;
  #lastAnswerAt = 0;
  #failures = 0;
  #failedUrls: Set<string> | undefined;
  /** Counts rises of the back-off. Requests that were already out at a rise bring no news. */
  #setbacks = 0;

  constructor(name: string, domain: Domain, limits: HostLimits, stored: Pace | undefined, now: number) {
    this.name = name;
    this.domain = domain;
    this.#limits = limits;
    this.usedAt = now;
    this.contacted = stored !== undefined && stored.lastAt > 0;
    // After an unclean stop nobody knows when the last request left, so it counts as now.
    this.pace = stored?.inUse ? { ...stored, lastAt: now } : (stored ?? newPace());
  }

  get isIdle(): boolean {
    return this.openTurns === 0 && this.waiters.length === 0;
  }

  get gapMs(): number {
    return gapMs(this.pace, this.#limits);
  }

  gapFor({ limits = this.#limits }: TurnRequest): number {
    return gapMs(this.pace, limits);
  }

  hasRoomFor({ limits = this.#limits }: TurnRequest): boolean {
    return !this.isYielding && this.openTurns < concurrencyOf(this.pace, limits);
  }

  /** Takes note of the gap that the request's origin states, and tells whether that was news. */
  noteStatedGap({ url, timing }: TurnRequest, now: number): boolean {
    if (!timing) return false;
    const { pace } = this;
    const ms = timing.gapMs(now);
    if (ms === 0 && !statesGap(pace)) return false;
    const { origin } = url;
    if (ms === (pace.statedGaps.find((gap) => gap.origin === origin)?.ms ?? 0)) return false;
    pace.statedGaps = [...pace.statedGaps.filter((gap) => gap.origin !== origin), { origin, ms }];
    return true;
  }

  waitFor({ timing, limits = this.#limits }: TurnRequest, now: number): Wait {
    return timing ? waitOf(this.pace, limits, timing, now) : pauseOf(this.pace);
  }

  /** The wait that a direct caller can expect if it joins the line now. */
  forecast(request: TurnRequest, now: number): Wait {
    const { untilMs, why } = this.waitFor(request, now);
    return { untilMs: Math.max(now, untilMs) + this.#placeFor(request) * this.gapFor(request), why };
  }

  /** A delay that the user chose is no reason to put off the user's own crawl. */
  isTooFar(wait: Wait, request: TurnRequest, now: number): boolean {
    if (wait.why === 'delay' && request.background) return false;
    return wait.untilMs - now > request.maxWaitMs + CLOCK_TICK_MS;
  }

  enqueue(waiter: Waiter): void {
    this.waiters.splice(this.#placeFor(waiter.request), 0, waiter);
  }

  #placeFor(request: TurnRequest): number {
    return this.waiters.findLastIndex((other) => urgency(other.request) >= urgency(request)) + 1;
  }

  pause(untilMs: number, why: Pace['pausedFor']): void {
    if (untilMs <= this.pace.pausedUntil) return;
    this.pace.pausedUntil = untilMs + CLOCK_TICK_MS;
    this.pace.pausedFor = why;
  }

  /** Opens a turn, and returns the function that closes it. */
  open(request: TurnRequest, startedAt: number): (outcome: TurnOutcome, now: number) => void {
    const { pace } = this;
    const previousAt = pace.lastAt;
    const setbacks = this.#setbacks;
    this.openTurns++;
    if (request.timing) pace.lastAt = startedAt;

    return (outcome, now) => {
      this.openTurns--;
      this.usedAt = now;
      this.contacted ||= outcome !== 'unused';
      if (!request.timing) return;
      this.hasServed = true;
      if (outcome !== 'unused') this.#lastAnswerAt = now;
      // An unused turn gives back its own gap, but not that of an answer that ended meanwhile.
      if (outcome !== 'unused' || pace.lastAt === startedAt) pace.lastAt = Math.max(previousAt, this.#lastAnswerAt);
      if (setbacks !== this.#setbacks) return;
      if (outcome === 'success') this.#recover();
      else if (outcome === 'failure') this.#backOff(request.url, now);
    };
  }

  #recover(): void {
    this.pace.backoffMs = backoffAfterSuccess(this.pace.backoffMs);
    this.#failures = 0;
    this.#failedUrls = undefined;
  }

  #backOff(url: URL, now: number): void {
    this.#setbacks++;
    this.#failures++;
    this.pace.backoffMs = backoffAfterFailure(this.pace.backoffMs);
    this.#failedUrls ??= new Set();
    if (this.#failedUrls.size < HOPELESS.urls) this.#failedUrls.add(url.href);
    if (this.#failures >= HOPELESS.failures && this.#failedUrls.size >= HOPELESS.urls) {
      this.pause(now + HOPELESS.pauseMs, 'failures');
    }
  }
}
