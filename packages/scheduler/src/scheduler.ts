import { abortable } from './abortable.js';
import { Budget } from './budget.js';
import { Domain } from './domain.js';
import type { Fleet } from './fleet.js';
import type { Host } from './host.js';
import { hostName } from './host-name.js';
import { HostTable } from './host-table.js';
import type { HostLimits, WaitReason } from './pace.js';
import type { HostRecords } from './records.js';
import type { Deferral, Turn, TurnRequest } from './turn.js';
import { Waiter } from './waiter.js';

/** `setTimeout` fires at once for anything longer. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Ample for another process to finish with a host and hand it over. */
const HANDOVER_MS = 2000;
/** In a fleet, a host that has been idle this long is given back. */
const LINGER_MS = 500;

export interface SchedulerOptions {
  records: HostRecords;
  limitsFor(host: string): HostLimits;
  /** Turns open at once, over all hosts. */
  concurrency: number;
  maxRequestsPerMinute?: number;
}

export interface HostWait {
  host: string;
  untilMs: number;
  why: WaitReason | 'budget';
}

/**
 * Grants turns. A host with a waiter is asleep on one timer, full, parked at its domain, or ready;
 * only ready hosts compete for the overall slots, first come first served.
 */
export class Scheduler {
  readonly #hosts: HostTable;
  readonly #ready = new Set<Host>();
  readonly #budget: Budget | undefined;
  readonly #closing = new AbortController();
  readonly #fleet: Fleet | undefined;
  #freeSlots: number;

  constructor({ records, limitsFor, concurrency, maxRequestsPerMinute }: SchedulerOptions) {
    const newDomain = () =>
      new Domain(
        (host) => this.#ready.add(host),
        () => this.#dispatch(),
      );
    this.#hosts = new HostTable({ records, limitsFor, newDomain });
    this.#budget = maxRequestsPerMinute ? new Budget(maxRequestsPerMinute) : undefined;
    this.#freeSlots = concurrency;
    this.#fleet = records.fleet;
    this.#fleet?.on('beat', (wanted) => this.#makeWay(wanted));
    this.#fleet?.on('lapse', () => this.#loseAll());
  }

  /** How many more hosts could be served at once. */
  get spareSlots(): number {
    // In a fleet, a read lasts for as long as another process keeps the host.
    const arriving = this.#fleet ? 0 : this.#hosts.openReads;
    return Math.max(0, this.#freeSlots - this.#ready.size - arriving);
  }

  get hostsInHand(): number {
    return this.#hosts.size;
  }

  /** Resolves when the request may leave, or as soon as its wait is known to be too long. */
  async turn(request: TurnRequest): Promise<Turn | Deferral> {
    const name = hostName(request.url.hostname);
    for (;;) {
      this.#closing.signal.throwIfAborted();
      request.signal?.throwIfAborted();
      const host = this.#hosts.get(name);
      const answer = await (host ? this.#waitAt(host, request) : this.hold(name, request));
      if (answer) return answer;
    }
  }

  /** Brings a host into this process, unless another keeps it for longer than the caller will wait. */
  async hold(
    name: string,
    { maxWaitMs, signal }: Pick<TurnRequest, 'maxWaitMs' | 'signal'>,
  ): Promise<Deferral | undefined> {
    if (this.#hosts.get(name)) return undefined;
    const loaded = this.#hosts.load(name).then(() => undefined);
    if (!this.#fleet) return loaded;
    const patienceMs = Math.min(Math.max(maxWaitMs, HANDOVER_MS), MAX_TIMER_MS);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<Deferral>((resolve) => {
      timer = setTimeout(
        () => resolve({ kind: 'deferred', untilMs: Date.now() + HANDOVER_MS, why: 'elsewhere' }),
        patienceMs,
      ).unref();
    });
    return abortable(Promise.race([loaded, late]), signal).finally(() => clearTimeout(timer));
  }

  async #waitAt(host: Host, request: TurnRequest): Promise<Turn | Deferral | undefined> {
    const now = Date.now();
    // robots.txt starts no gap, so a successor need not hear of it.
    if (request.timing && (host.noteStatedGap(request, now) || !host.pace.inUse)) {
      host.pace.inUse = true;
      this.#hosts.save(host);
    }
    const answer = await this.#join(host, request, now);
    if (answer?.kind !== 'turn') return answer;
    try {
      // A crash must not lose the gap that this request starts.
      await host.stored;
      if (answer.isValid()) return answer;
    } catch (error) {
      answer.end('unused');
      throw error;
    }
    answer.end('unused');
    return undefined;
  }

  #join(host: Host, request: TurnRequest, now: number): Promise<Turn | Deferral | undefined> | Deferral {
    if (request.timing && !request.background) {
      const wait = host.forecast(request, now);
      if (host.isTooFar(wait, request, now)) return { kind: 'deferred', ...wait };
    }
    return new Promise((resolve, reject) => {
      const waiter = new Waiter(request, resolve, reject);
      host.enqueue(waiter);
      this.#review(host);
      waiter.whenAborted(() => {
        host.waiters.splice(host.waiters.indexOf(waiter), 1);
        this.#review(host);
      });
    });
  }

  /** Called whenever a host's line or pace has changed. */
  #review(host: Host): void {
    this.#refile(host, Date.now());
    this.#dispatch();
  }

  #refile(host: Host, now: number): void {
    const due = this.#dueWaiter(host, now);
    // A parked host goes first, or busy siblings would keep the domain to themselves.
    host.domain.wakeNext(now);
    if (due) this.#ready.add(host);
    else this.#ready.delete(host);
  }

  /** The waiter that the host's own pace lets go now. Otherwise sets the host's timer, or defers its line. */
  #dueWaiter(host: Host, now: number): Waiter | undefined {
    clearTimeout(host.sleep?.timer);
    host.sleep = undefined;
    host.domain.unpark(host);
    for (let first = host.waiters[0]; first; first = host.waiters[0]) {
      if (host.noteStatedGap(first.request, now)) this.#hosts.save(host);
      const wait = host.waitFor(first.request, now);
      if (wait.untilMs <= now) return host.hasRoomFor(first.request) ? first : undefined;
      if (!host.isTooFar(wait, first.request, now)) {
        const timer = setTimeout(() => this.#review(host), Math.min(wait.untilMs - now, MAX_TIMER_MS));
        host.sleep = { wait, timer };
        return undefined;
      }
      host.waiters.shift();
      first.settle({ kind: 'deferred', ...wait });
    }
    return undefined;
  }

  #dispatch(permits = this.#budget ? 0 : Infinity): void {
    let permitsLeft = permits;
    for (const host of this.#ready) {
      if (this.#freeSlots === 0) return;
      if (permitsLeft === 0) {
        this.#budget?.ask(() => this.#dispatch(1));
        return;
      }
      this.#ready.delete(host);
      // Judged again, since a window may have closed while the host waited for a slot.
      const now = Date.now();
      const waiter = this.#dueWaiter(host, now);
      if (waiter && host.domain.admit(host, now)) {
        permitsLeft--;
        host.waiters.shift();
        waiter.settle(this.#open(host, waiter.request, now));
        this.#refile(host, now);
      } else {
        host.domain.wakeNext(now);
      }
    }
  }

  #open(host: Host, request: TurnRequest, startedAt: number): Turn {
    const close = host.open(request, startedAt);
    this.#freeSlots--;
    return {
      kind: 'turn',
      gapMs: request.timing && host.gapFor(request),
      isValid: () => !this.#fleet || (this.#fleet.isCurrent() && this.#hosts.holds(host)),
      pause: (ms) => {
        host.pause(Date.now() + ms, 'retry-after');
        this.#review(host);
        return this.#hosts.save(host);
      },
      end: (outcome) => {
        const now = Date.now();
        close(outcome, now);
        this.#freeSlots++;
        host.domain.turnEnded(host, now);
        if (outcome === 'failure') this.#hosts.save(host);
        if (host.isYielding) this.#handOver(host);
        this.#review(host);
      },
    };
  }

  #makeWay(wanted: ReadonlySet<string>): void {
    for (const name of wanted) {
      const host = this.#hosts.get(name);
      if (!host?.hasServed) continue;
      host.isYielding = true;
      this.#handOver(host);
      this.#review(host);
    }
    // If a write fails, the next holder finds the host in use, and waits a full gap.
    this.#hosts.retireIdle(Date.now() - LINGER_MS).catch(() => {});
  }

  #handOver(host: Host): void {
    if (host.openTurns > 0) return;
    for (const waiter of host.waiters.splice(0)) waiter.settle();
    this.#hosts.retire(host).catch(() => {});
  }

  #loseAll(): void {
    for (const host of this.#hosts.all()) {
      this.#hosts.forget(host);
      for (const waiter of host.waiters.splice(0)) waiter.settle();
      this.#refile(host, Date.now());
    }
  }

  /** How long a host must rest after each answer, as far as is known. */
  gapMs(name: string): number {
    return this.#hosts.get(name)?.gapMs ?? 0;
  }

  /** The wait that ends last, for showing why a crawl looks still. */
  longestWait(): HostWait | undefined {
    const [next] = this.#ready;
    const dueAt = this.#budget?.dueAt;
    let longest: HostWait | undefined = next && dueAt ? { host: next.name, untilMs: dueAt, why: 'budget' } : undefined;
    for (const { name, sleep } of this.#hosts.all()) {
      if (sleep && sleep.wait.untilMs > (longest?.untilMs ?? 0)) longest = { host: name, ...sleep.wait };
    }
    return longest;
  }

  /** Stores an idle host's pace, so that whoever takes the host next starts from it. */
  async release(name: string): Promise<void> {
    const host = this.#hosts.get(name);
    if (host) await this.#hosts.retire(host);
  }

  /** Rejects every waiter and later caller with `reason`, and stores the pace of every idle host. */
  async close(reason: unknown): Promise<void> {
    this.#closing.abort(reason);
    for (const host of this.#hosts.all()) {
      for (const waiter of host.waiters.splice(0)) waiter.cancel(reason);
      this.#refile(host, Date.now());
    }
    await Promise.all([this.#hosts.retireIdle(), this.#budget?.close()]);
  }
}
