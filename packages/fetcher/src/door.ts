import {
  abortable,
  type HostLimits,
  type HostRecords,
  type HostWait,
  hostName,
  Scheduler,
  type SiteTiming,
} from '@mannerly/scheduler';
import { Courier, type CourierParts, type Errand } from './courier.js';
import { leaseLapsed } from './errors.js';
import { idleSocketsFor, withinFileLimit } from './file-limit.js';
import { Gatekeeper, type OriginRules, type Ruling } from './gatekeeper.js';
import { AddressGuard } from './guard.js';
import type { DoorRequest } from './message.js';
import { type DoorSettings, hostLimits } from './options.js';
import { type Answered, type Deferred, deferred, disallowed, type Failed, type Outcome } from './outcome.js';
import type { Purpose } from './purpose.js';
import { inspectRobots, type RobotsInspection } from './robots-inspection.js';
import { screen } from './screen.js';
import { TdmFiles } from './tdm-files.js';

export interface DoorParts extends CourierParts {
  records: HostRecords;
  /** Another door's, so that the two keep one pace at each host. */
  scheduler?: Scheduler;
}

export interface SendOptions extends Errand {
  /** A crawl's requests yield to direct callers. */
  background?: boolean;
  /** These three replace the door's own. */
  maxWaitMs?: number;
  tdmFiles?: TdmFiles;
  /** `null` for what is not content, such as a sitemap or a login form. */
  purpose?: Purpose | null;
  /** Replaces `signal` until the request leaves. */
  waitSignal?: AbortSignal;
  /** Asked when the turn has come. A promise gives the turn back, and a new one is sought once it resolves. */
  holdBack?(url: URL): Promise<void> | undefined;
  /** Told when the wait for a turn is over. */
  onTurn?(): void;
  /** In place of the user's, for the subresources of a page. The site's own gap and the back-off still hold. */
  limits?: HostLimits;
}

export type DoorWait = Omit<HostWait, 'why'> & { why: HostWait['why'] | 'robots-retry' };

/** The only way out: gatekeeper, the host's turn, address guard, transport. It sends one hop at a time. */
export class Door {
  readonly settings: DoorSettings;
  readonly scheduler: Scheduler;
  readonly #parts: DoorParts;
  readonly #guard: AddressGuard;
  readonly #courier: Courier;
  readonly #gatekeeper: Gatekeeper;
  readonly #tdmFiles = new TdmFiles((request, options) => this.send(request, options));
  readonly #closing = new AbortController();

  constructor(settings: DoorSettings, parts: DoorParts) {
    const { records } = parts;
    const concurrency = withinFileLimit(settings.concurrency);
    this.settings = settings;
    this.#parts = parts;
    this.#guard = new AddressGuard(settings);
    this.#courier = new Courier(settings, parts, this.#guard, (inOtherPools) =>
      idleSocketsFor(concurrency, this.scheduler.hostsInHand, inOtherPools),
    );
    this.scheduler =
      parts.scheduler ??
      new Scheduler({
        records,
        concurrency,
        maxRequestsPerMinute: settings.maxRequestsPerMinute,
        limitsFor: (host) => hostLimits(settings, host),
      });
    records.fleet?.on('lapse', () => this.#courier.cancelAll(leaseLapsed()));
    this.#gatekeeper = new Gatekeeper({
      engine: settings.engine,
      robotsToken: settings.robotsToken,
      supplied: settings.robots,
      records,
      hold: (origin, maxWaitMs = settings.maxWaitMs) =>
        this.scheduler.hold(hostName(new URL(origin).hostname), { maxWaitMs }),
      send: (request, options) => this.#sendInTurn(request, undefined, options),
    });
  }

  get inFlight(): number {
    return this.#courier.inFlight;
  }

  /** How many more hosts could be served at once. Those that only wait for their records are about to want a slot. */
  get spareSlots(): number {
    return this.scheduler.spareSlots - this.#gatekeeper.openReads;
  }

  /** The rules of the URL's origin, fetched if need be, or why there are none to be had. */
  rulesFor(url: URL, signal?: AbortSignal, maxWaitMs?: number): Ruling | Promise<Ruling> {
    const ruling = this.#gatekeeper.ask(url.origin, maxWaitMs);
    return ruling instanceof Promise ? abortable(ruling, signal) : ruling;
  }

  /** The gatekeeper's own download, made now and told in full. With `timing` it keeps the host's gap too. */
  inspectRobots(origin: string, timing?: SiteTiming): Promise<RobotsInspection> {
    return inspectRobots(origin, this.#parts.records, (request, options) => this.#sendInTurn(request, timing, options));
  }

  knownRules(url: URL): OriginRules | undefined {
    const ruling = this.#gatekeeper.known(url.origin);
    return ruling?.kind === 'rules' ? ruling : undefined;
  }

  async send(request: DoorRequest, options: SendOptions): Promise<Outcome> {
    const ruling = await this.rulesFor(request.url, options.waitSignal ?? options.signal, options.maxWaitMs);
    if (ruling.kind !== 'rules') return ruling;
    const { url } = request;
    const { agent } = ruling;
    const verdict = agent.check(url);
    if (!verdict.allowed) return disallowed(url, verdict);
    const { tdmFiles = this.#tdmFiles } = options;
    const send = (screened: SendOptions) => this.#sendInTurn(request, agent, screened);
    return screen({ url, agent, purpose: this.settings.purpose, tdmFiles, send }, options);
  }

  async #sendInTurn(
    request: DoorRequest,
    timing: SiteTiming | undefined,
    options: SendOptions,
  ): Promise<Answered | Deferred | Failed> {
    const { url } = request;
    const { background, waitSignal: signal = options.signal, maxWaitMs = this.settings.maxWaitMs } = options;
    const refusal = this.#guard.domainRefusal(url);
    if (refusal) return { kind: 'failed', error: refusal };
    const limits = options.limits ?? (this.#parts.scheduler && hostLimits(this.settings, hostName(url.hostname)));
    for (;;) {
      this.#closing.signal.throwIfAborted();
      const turn = await this.scheduler.turn({ url, timing, background, signal, maxWaitMs, limits });
      if (turn.kind === 'deferred') return deferred(url, turn);
      const held = options.holdBack?.(url);
      if (!held) {
        options.onTurn?.();
        return this.#courier.send(request, turn, options);
      }
      turn.end('unused');
      await abortable(held, signal);
    }
  }

  /** For a crawl that has no more requests for a host and these origins of it. */
  release(host: string, origins: Iterable<string>): Promise<void> {
    for (const origin of origins) this.#courier.pool.markUnneeded(origin);
    return this.scheduler.release(host);
  }

  /** The wait that ends last, for showing why a crawl looks still. */
  longestWait(): DoorWait | undefined {
    let longest: DoorWait | undefined = this.scheduler.longestWait();
    for (const [origin, untilMs] of this.#gatekeeper.retrying) {
      if (untilMs > (longest?.untilMs ?? 0)) longest = { host: new URL(origin).hostname, untilMs, why: 'robots-retry' };
    }
    return longest;
  }

  /** Ends every request and wait, closes every socket and stores each host's pace. */
  async close(): Promise<void> {
    this.#closing.abort();
    const { reason } = this.#closing.signal;
    const copiesStored = this.#gatekeeper.close();
    this.#guard.close();
    await this.#courier.close(reason);
    await copiesStored;
    if (!this.#parts.scheduler) await this.scheduler.close(reason);
  }
}
