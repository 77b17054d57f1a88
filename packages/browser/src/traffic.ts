import { setMaxListeners } from 'node:events';
import { CrawlError, type ErrorCode, isRedirect, isTrouble, tooManyRedirects } from '@mannerly/fetcher';
import type { CookieBridge } from './cookie-bridge.js';
import { type Kind, kindOf } from './kinds.js';
import { fetchSubresource } from './subresource.js';
import type { Incomplete, RenderOrder } from './types.js';
import type { PageRequest, Paused, Reply } from './wire.js';

/** Far above what real pages need without their media. It stops one that asks in a loop. */
const MAX_REQUESTS = 500;
const MAX_URL_SHOWN = 500;
const REFUSALS = new Set<ErrorCode>(['ERR_ROBOTS_DISALLOWED', 'ERR_RESERVED', 'ERR_DEFERRED', 'ERR_ADDRESS_REFUSED']);

interface Open {
  url: URL;
  hasTurn: boolean;
}

/** The subresources of one visit: which are let through, which are still out, and what the page had to do without. */
export class Traffic {
  incomplete: Incomplete | undefined;
  readonly #order: RenderOrder;
  readonly #bridge: CookieBridge;
  readonly #ending = new AbortController();
  readonly #open = new Set<Open>();
  /** For each request that was answered with a redirect, how many its chain has had. */
  readonly #chains = new Map<string | undefined, number>();
  #requests = 0;
  #activeAt = 0;

  constructor(order: RenderOrder, bridge: CookieBridge) {
    this.#order = order;
    this.#bridge = bridge;
    setMaxListeners(0, this.#ending.signal);
  }

  /** How long it is since a request was last out. */
  get quietMs(): number {
    return this.#open.size > 0 ? 0 : performance.now() - this.#activeAt;
  }

  /** All that the page waits for is a turn. */
  get isHeldUp(): boolean {
    return this.#open.size > 0 && ![...this.#open].some(({ hasTurn }) => hasTurn);
  }

  get oldestOpen(): string | undefined {
    return this.#open.values().next().value?.url.href;
  }

  noteLack(reason: Incomplete['reason'], url: string | undefined, message: string): void {
    this.incomplete ??= { reason, url: url?.slice(0, MAX_URL_SHOWN), message };
  }

  /** Rejects only for a fault that is not the page's, such as that of the state. */
  async serve(paused: Paused, request: PageRequest): Promise<Reply | undefined> {
    const kind = kindOf(paused.resourceType, request);
    const lack = (reason: Incomplete['reason'], message: string): undefined => {
      if (kind.isVital) this.noteLack(reason, request.url.href, message);
    };
    if (kind.sent === 'with-media' && !this.#order.loadsMedia) return undefined;
    if (kind.sent === 'never') return lack('blocked', 'An answer that has no end is not let through.');
    if (++this.#requests > MAX_REQUESTS) return lack('blocked', `A page may make ${MAX_REQUESTS} requests.`);
    const { maxRedirects } = this.#order.door.settings;
    const redirects = this.#chains.get(paused.redirectedRequestId) ?? 0;
    if (redirects > maxRedirects) return lack('failed', tooManyRedirects(maxRedirects).message);

    try {
      const reply = await this.#fetch(request, kind);
      if (isRedirect(reply)) this.#chains.set(paused.requestId, redirects + 1);
      if (isTrouble(reply.status)) lack('failed', `The answer has the status ${reply.status}.`);
      return reply;
    } catch (error) {
      if (this.#ending.signal.aborted) return undefined;
      if (!(error instanceof CrawlError) || error.code === 'ERR_STATE') throw error;
      return lack(REFUSALS.has(error.code) ? 'blocked' : 'failed', error.message);
    }
  }

  #fetch(request: PageRequest, kind: Kind): Promise<Reply> {
    const { signal } = this.#ending;
    signal.throwIfAborted();
    const open = { url: request.url, hasTurn: false };
    const onTurn = () => {
      open.hasTurn = true;
    };
    const reply = fetchSubresource(request, { order: this.#order, bridge: this.#bridge, kind, signal, onTurn });
    this.#open.add(open);
    return reply.finally(() => {
      this.#open.delete(open);
      this.#activeAt = performance.now();
    });
  }

  /** Cuts off what is out, and lets nothing more through. */
  end(): void {
    this.#ending.abort();
  }
}
