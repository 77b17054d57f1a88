import { Latch, type Turn, type TurnOutcome } from '@mannerly/scheduler';
import { Connection } from './connection.js';
import { ACCEPTED_CODINGS } from './content-coding.js';
import { type Cookies, mergeCookies } from './cookies.js';
import { CrawlError, isTransient } from './errors.js';
import type { AddressGuard } from './guard.js';
import { type BodyPolicy, type DoorRequest, isTrouble, type ResponseHead } from './message.js';
import type { DoorSettings } from './options.js';
import type { Answered, Failed } from './outcome.js';
import { pauseAskedFor } from './pause.js';
import { ConnectionPool, type MaxIdle } from './pool.js';
import { proxyChooser } from './proxy-choice.js';
import { shareableOf } from './redirect.js';
import { type Sign, signerFor } from './signing.js';
import { TlsClient } from './tls.js';
import { Transport } from './transport.js';

const DEFAULT_ACCEPT = 'text/html,application/xhtml+xml,*/*;q=0.8';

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

export interface CourierParts {
  /** The jar for requests that bring none, robots.txt among them. */
  cookies?: Cookies;
  /** The user's own headers for a URL. They are asked for at each hop, so no redirect can carry them elsewhere. */
  headersFor(url: URL): Record<string, string> | undefined;
  onHop?(hop: Hop): void;
}

export interface Errand {
  policy: BodyPolicy;
  cookies?: Cookies;
  signal?: AbortSignal;
  /** It goes without the jar and the user's credentials. */
  anonymous?: boolean;
}

/** Spends a turn: sends the request under our identity, and tells the scheduler and the jar what the answer means. */
export class Courier {
  readonly pool: ConnectionPool;
  readonly #userAgent: string;
  readonly #parts: CourierParts;
  readonly #sign: Sign | undefined;
  readonly #transport: Transport;
  readonly #drained = new Latch();
  #inFlight = 0;
  #closed: { reason: unknown } | undefined;

  constructor(settings: DoorSettings, parts: CourierParts, guard: AddressGuard, maxIdle: MaxIdle) {
    const tls = new TlsClient(settings.ca);
    this.pool = new ConnectionPool((route) => new Connection(route, guard, tls), maxIdle);
    this.#userAgent = settings.userAgent;
    this.#parts = parts;
    this.#sign = settings.signing && signerFor(settings.signing);
    this.#transport = new Transport(this.pool, settings.timeoutMs, proxyChooser(settings.proxy, guard));
  }

  get inFlight(): number {
    return this.#inFlight;
  }

  async send(request: DoorRequest, turn: Turn, options: Errand): Promise<Answered | Failed> {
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
    this.#inFlight++;
    try {
      // Cookies are read in the turn, since the answer before it may have changed them.
      let headers = this.#headersOf(request, await cookies?.headerFor(request.url), anonymous);
      if (this.#sign) headers = await this.#sign(request.url, request.method, headers);
      if (this.#closed) throw this.#closed.reason;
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
      if (writes.length === 0) this.#end(turn, health);
      else await Promise.all(writes).finally(() => this.#end(turn, health));
    }
  }

  #end(turn: Turn, health: TurnOutcome): void {
    turn.end(health);
    if (--this.#inFlight === 0) this.#drained.open();
  }

  #headersOf({ url, headers: own }: DoorRequest, jarCookies?: string, anonymous?: boolean): Record<string, string> {
    const users = this.#parts.headersFor(url);
    const headers: Record<string, string> = {
      accept: DEFAULT_ACCEPT,
      'accept-encoding': ACCEPTED_CODINGS,
      ...(anonymous ? shareableOf(users) : users),
      ...own,
      'user-agent': this.#userAgent,
    };
    if (jarCookies) headers.cookie = mergeCookies(headers.cookie, jarCookies);
    return headers;
  }

  cancelAll(reason: unknown): void {
    this.#transport.cancelAll(reason);
  }

  /** Resolves when every turn has ended. */
  async close(reason: unknown): Promise<void> {
    this.#closed = { reason };
    this.#transport.close(reason);
    if (this.#inFlight > 0) await this.#drained.wait();
  }
}
