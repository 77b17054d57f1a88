import {
  abortable,
  type HostLimits,
  type HostRecords,
  type HostWait,
  hostName,
  Scheduler,
  type SiteTiming,
  type Turn,
  type TurnOutcome,
} from '@mannerly/scheduler';
import { Connection } from './connection.js';
import { ACCEPTED_CODINGS } from './content-coding.js';
import { type Cookies, mergeCookies } from './cookies.js';
import { CrawlError, isTransient, leaseLapsed } from './errors.js';
import { withinFileLimit } from './file-limit.js';
import { Gatekeeper, type OriginRules, type Ruling } from './gatekeeper.js';
import { AddressGuard } from './guard.js';
import { type BodyPolicy, type DoorRequest, isTrouble, type ResponseHead } from './message.js';
import { type DoorSettings, hostLimits } from './options.js';
import { type Answered, type Deferred, deferred, disallowed, type Failed, type Outcome } from './outcome.js';
import { pauseAskedFor } from './pause.js';
import { ConnectionPool } from './pool.js';
import { proxyChooser } from './proxy-choice.js';
import type { Purpose } from './purpose.js';
import { shareableOf } from './redirect.js';
import { inspectRobots, type RobotsInspection } from './robots-inspection.js';
import { screen } from './screen.js';
import { type Sign, signerFor } from './signing.js';
import { TdmFiles } from './tdm-files.js';
import { TlsClient } from './tls.js';
import { Transport } from './transport.js';

const DEFAULT_ACCEPT = 'text/html,application/xhtml+xml,*/*;q=0.8';
const MIN_IDLE_CONNECTIONS = 32;

export interface DoorParts {
  records: HostRecords;
  /** Another door's, so that the two keep one pace at each host. */
  scheduler?: Scheduler;
  /** The jar for requests that bring none, robots.txt among them. */
  cookies?: Cookies;
  /** The user's own headers for a URL. They are asked for at each hop, so no redirect can carry them elsewhere. */
  headersFor(url: URL): Record<string, string> | undefined;
  onHop?(hop: Hop): void;
}

/** One request that left, robots.txt, redirects and retries included. Times are epoch milliseconds. */
export interface Hop {
  url: string;
  /** Absent if no answer came. */
  status: number | undefined;
  startedAt: number;
  endedAt: number;
  /** The gap that it had to keep after the host's last answer. robots.txt itself has none. */
  gapMs: number | undefined;
}

export interface SendOptions {
  policy: BodyPolicy;
  cookies?: Cookies;
  /** A crawl's requests yield to direct callers. */
  background?: boolean;
  /** These three replace the door's own. */
  maxWaitMs?: number;
  tdmFiles?: TdmFiles;
  /** `null` for what is not content, such as a sitemap or a login form. */
  purpose?: Purpose | null;
  signal?: AbortSignal;
  /** Replaces `signal` until the request leaves. */
  waitSignal?: AbortSignal;
  /** Asked when the turn has come. A promise gives the turn back, and a new one is sought once it resolves. */
  holdBack?(url: URL): Promise<void> | undefined;
  /** Told when the wait for a turn is over. */
  onTurn?(): void;
  /** In place of the user's, for the subresources of a page. The site's own gap and the back-off still hold. */
  limits?: HostLimits;
  /** It goes without the jar and the user's credentials. */
  anonymous?: boolean;
}

export type DoorWait = Omit<HostWait, 'why'> & { why: HostWait['why'] | 'robots-retry' };

/** The only way out: gatekeeper, the host's turn, address guard, transport. It sends one hop at a time. */
export class Door {
  readonly settings: DoorSettings;
  readonly scheduler: Scheduler;
  readonly #parts: DoorParts;
  readonly #guard: AddressGuard;
  readonly #transport: Transport;
  readonly #gatekeeper: Gatekeeper;
  readonly #tdmFiles = new TdmFiles((request, options) => this.send(request, options));
  readonly #sign: Sign | undefined;
  readonly #closing = new AbortController();
  readonly #exchanges = new Set<Promise<unknown>>();

  constructor(settings: DoorSettings, parts: DoorParts) {
    const { records } = parts;
    const concurrency = withinFileLimit(settings.concurrency);
    this.settings = settings;
    this.#parts = parts;
    this.#sign = settings.signing && signerFor(settings.signing);
    this.#guard = new AddressGuard(settings);
    const chooseProxy = proxyChooser(settings.proxy, this.#guard);
    this.scheduler =
      parts.scheduler ??
      new Scheduler({
        records,
        concurrency,
        maxRequestsPerMinute: settings.maxRequestsPerMinute,
        limitsFor: (host) => hostLimits(settings, host),
      });
    const maxIdle = Math.max(concurrency, MIN_IDLE_CONNECTIONS);
    const tls = new TlsClient(settings.ca);
    const pool = new ConnectionPool((route) => new Connection(route, this.#guard, tls), maxIdle);
    this.#transport = new Transport(pool, settings.timeoutMs, chooseProxy);
    records.fleet?.on('lapse', () => this.#transport.cancelAll(leaseLapsed()));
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
    return this.#exchanges.size;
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
        const exchange = this.#exchange(request, turn, options);
        this.#exchanges.add(exchange);
        return exchange.finally(() => this.#exchanges.delete(exchange));
      }
      turn.end('unused');
      await abortable(held, signal);
    }
  }

  async #exchange(request: DoorRequest, turn: Turn, options: SendOptions): Promise<Answered | Failed> {
    const { policy, signal, anonymous } = options;
    const cookies = anonymous ? undefined : (options.cookies ?? this.#parts.cookies);
    const writes: Promise<void>[] = [];
    const startedAt = Date.now();
    let status: number | undefined;
    const onHead = ({ status: answered, headers }: ResponseHead) => {
      status = answered;
      const pauseMs = pauseAskedFor(headers, Date.now());
      const setCookie = headers['set-cookie'];
      if (pauseMs > 0) writes.push(turn.pause(pauseMs));
      if (cookies && setCookie) writes.push(cookies.receive(request.url, [setCookie].flat()));
      // Their failures are thrown below, once the body is in.
      for (const write of writes) write.catch(() => {});
    };

    let health: TurnOutcome = 'unused';
    try {
      // Cookies are read in the turn, since the answer before it may have changed them.
      let headers = this.#headersOf(request, await cookies?.headerFor(request.url), anonymous);
      if (this.#sign) headers = await this.#sign(request.url, request.method, headers);
      this.#closing.signal.throwIfAborted();
      signal?.throwIfAborted();
      health = 'neutral';
      const response = await this.#transport.send(
        { ...request, headers },
        { policy, signal, onHead, mayLeave: turn.isValid },
      );
      health = isTrouble(response.status) ? 'failure' : 'success';
      return { kind: 'answered', response };
    } catch (error) {
      // A full disk is no fault of the page, so it must not cost one.
      if (!(error instanceof CrawlError) || error.code === 'ERR_STATE' || signal?.aborted) throw error;
      if (isTransient(error) && turn.isValid()) health = 'failure';
      return { kind: 'failed', error };
    } finally {
      if (health !== 'unused')
        this.#parts.onHop?.({ url: request.url.href, status, startedAt, endedAt: Date.now(), gapMs: turn.gapMs });
      if (writes.length === 0) turn.end(health);
      else await Promise.all(writes).finally(() => turn.end(health));
    }
  }

  #headersOf({ url, headers: own }: DoorRequest, jarCookies?: string, anonymous?: boolean): Record<string, string> {
    const users = this.#parts.headersFor(url);
    const headers: Record<string, string> = {
      accept: DEFAULT_ACCEPT,
      'accept-encoding': ACCEPTED_CODINGS,
      ...(anonymous ? shareableOf(users) : users),
      ...own,
      'user-agent': this.settings.userAgent,
    };
    if (jarCookies) headers.cookie = mergeCookies(headers.cookie, jarCookies);
    return headers;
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
    this.#gatekeeper.close();
    this.#transport.close(reason);
    this.#guard.close();
    await Promise.allSettled(this.#exchanges);
    if (!this.#parts.scheduler) await this.scheduler.close(reason);
  }
}
