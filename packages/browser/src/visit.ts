import { setTimeout as sleep } from 'node:timers/promises';
import { abortable, bodyTooLarge, CrawlError, type DoorRequest, encodingOf, header } from '@mannerly/fetcher';
import type { CDPSession, Page } from 'playwright-core';
import { CookieBridge } from './cookie-bridge.js';
import { atMost, beforeDeadline, Overdue } from './deadline.js';
import { isNavigation } from './kinds.js';
import type { Lease } from './pool.js';
import { flatHtml, IS_LOADED } from './scripts.js';
import { Traffic } from './traffic.js';
import type { RenderOrder, Snapshot } from './types.js';
import { type Paused, type Reply, toDoorRequest } from './wire.js';

/** A page counts as done when it has loaded and has had no request out for this long. */
const QUIET_MS = 500;
const POLL_MS = 20;
/** The limit for one call to the browser, which a healthy one answers in a moment. */
const STEP_MS = 10_000;

/** The document as Chromium gets it: in the encoding that plain fetching reads it in, and never as a download. */
function documentOf({ headers, bytes }: RenderOrder): Reply {
  const stated = header(headers, 'content-type');
  const type = `${/xhtml/i.test(stated ?? '') ? 'application/xhtml+xml' : 'text/html'}; charset=${encodingOf(bytes, stated)}`;
  const changed = { 'content-type': type, 'content-disposition': undefined, 'set-cookie': undefined };
  return { status: 200, headers: { ...headers, ...changed }, bytes };
}

/** One document in one browser, from loading to closing. */
export class Visit {
  /** Where the page last tried to go. */
  departure: DoorRequest | undefined;
  /** A failure that must end the crawl and not just the page, such as one of the state. */
  fault: { error: unknown } | undefined;
  crashed = false;
  readonly #order: RenderOrder;
  readonly #lease: Lease;
  readonly #bridge: CookieBridge;
  readonly #traffic: Traffic;
  readonly #ending = new AbortController();
  #shown: { page: Page; devtools: CDPSession; frameId: string } | undefined;
  #hasDocument = false;
  #closed: Promise<void> | undefined;

  constructor(order: RenderOrder, lease: Lease) {
    this.#order = order;
    this.#lease = lease;
    this.#bridge = new CookieBridge(order.cookies, order.url);
    this.#traffic = new Traffic(order, this.#bridge);
    order.signal?.addEventListener('abort', this.close);
  }

  get #live() {
    this.#ending.signal.throwIfAborted();
    if (!this.#shown) throw new Error('The page is not open yet.');
    return this.#shown;
  }

  async load(): Promise<void> {
    this.#order.signal?.throwIfAborted();
    await atMost(STEP_MS, this.#open());
    await this.#step(this.#live.devtools.send('Page.navigate', { url: this.#order.url.href }));
    await this.settle();
  }

  async #open(): Promise<void> {
    const { userAgent } = this.#order.door.settings;
    const context = await this.#lease.chromium.openContext(userAgent, (paused) => this.#serve(paused));
    const [page] = await Promise.all([context.newPage(), this.#bridge.lendTo(context)]);
    const devtools = await context.newCDPSession(page);
    const { frameTree } = await devtools.send('Page.getFrameTree');
    this.#shown = { page, devtools, frameId: frameTree.frame.id };
    const onDeath = () => {
      this.crashed = true;
      this.#ending.abort(new CrawlError('ERR_RENDER', 'Chromium crashed on the page.'));
    };
    page.on('crash', onDeath).on('close', onDeath);
    page.on('websocket', (socket) =>
      this.#traffic.noteLack('blocked', socket.url(), 'A WebSocket is not let through.'),
    );
  }

  async #serve(paused: Paused): Promise<Reply | undefined> {
    const request = toDoorRequest(paused);
    if (!request) {
      if (paused.request.hasPostData) this.#traffic.noteLack('blocked', paused.request.url, 'Its body is a stream.');
      return undefined;
    }
    if (paused.frameId !== this.#shown?.frameId || !isNavigation(paused.resourceType, request)) {
      return this.#traffic.serve(paused, request).catch((error) => {
        this.fault ??= { error };
        this.#ending.abort(error);
        return undefined;
      });
    }
    if (this.#hasDocument) {
      this.departure = request;
      return undefined;
    }
    this.#hasDocument = true;
    return documentOf(this.#order);
  }

  #step<T>(work: Promise<T>): Promise<T> {
    return atMost(STEP_MS, abortable(work, this.#ending.signal));
  }

  /** Runs an action on the page. Rejects with `Overdue` if it takes longer than the page may. */
  act<T>(work: (page: Page, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { timeoutMs, maxWaitMs } = this.#order;
    const patience = { timeoutMs, maxWaitMs, isHeldUp: () => this.#traffic.isHeldUp, signal: this.#ending.signal };
    return beforeDeadline(patience, (signal) => work(this.#live.page, signal));
  }

  async evaluate(expression: string): Promise<unknown> {
    const { devtools, frameId } = this.#live;
    const world = await devtools.send('Page.createIsolatedWorld', { frameId, worldName: 'mannerly' });
    const call = { expression, contextId: world.executionContextId, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await devtools.send('Runtime.evaluate', call);
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /** Waits until the page is quiet or tries to leave, or until the deadline, which marks it incomplete. */
  async settle(): Promise<void> {
    const traffic = this.#traffic;
    try {
      await this.act(async (_page, signal) => {
        let loadedAt = Infinity;
        while (!this.departure) {
          const isLoaded = await this.evaluate(IS_LOADED);
          if (isLoaded) loadedAt = Math.min(loadedAt, performance.now());
          const quietMs = Math.min(traffic.quietMs, performance.now() - loadedAt);
          if (quietMs >= QUIET_MS) return;
          await sleep(POLL_MS, undefined, { signal });
        }
      });
    } catch (error) {
      if (!(error instanceof Overdue)) throw error;
      const limit = `${this.#order.timeoutMs / 1000} s; \`renderTimeoutMs\` sets the limit`;
      traffic.noteLack('outstanding', traffic.oldestOpen, `The page was still loading after ${limit}.`);
    }
  }

  async snapshot(): Promise<Snapshot> {
    const { url, door } = this.#order;
    const { maxBodyBytes } = door.settings;
    const html = await this.#step(this.evaluate(flatHtml(url, maxBodyBytes)));
    const shownUrl = this.#live.page.url();
    if (URL.parse(shownUrl)?.origin !== url.origin) throw new Error('It left for a document that is not on the web.');
    if (typeof html !== 'string' || Buffer.byteLength(html) > maxBodyBytes) throw bodyTooLarge(maxBodyBytes);
    await this.keepCookies();
    return { html: Buffer.from(html), incomplete: this.#traffic.incomplete };
  }

  keepCookies(): Promise<void> {
    return this.#step(this.#bridge.collect());
  }

  readonly close = (): Promise<void> => {
    this.#order.signal?.removeEventListener('abort', this.close);
    this.#ending.abort(new CrawlError('ERR_RENDER', 'The tab is closed. Is an await missing?'));
    this.#traffic.end();
    this.#closed ??= this.#lease.end();
    return this.#closed;
  };
}
