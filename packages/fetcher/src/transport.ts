import { Callbacks, onAbort } from '@mannerly/scheduler';
import type { Dispatcher } from 'undici';
import { Body, type BufferGauge } from './body.js';
import type { Connection } from './connection.js';
import { decodeBody, decodersFor } from './content-coding.js';
import { bodyTooLarge, CrawlError, leaseLapsed, networkError } from './errors.js';
import { type BodyPolicy, type DoorRequest, type DoorResponse, header, type ResponseHead } from './message.js';
import type { ConnectionPool } from './pool.js';
import type { ChooseProxy } from './proxy-choice.js';
import { isProxyRefusal, type ProxyServer, proxyError, proxyFailure, proxyRefusal, routeTo } from './route.js';

/** Reading this much of an unwanted body is cheaper for both sides than a new connection. */
const MAX_DRAINED_BYTES = 64 * 1024;
const MAX_DRAIN_MS = 250;

export interface Exchange {
  policy: BodyPolicy;
  signal: AbortSignal | undefined;
  /** Asked when the socket is ready, which can be long after the turn began. */
  mayLeave(): boolean;
  /** Called as soon as the headers are in, even if the body then fails. */
  onHead(head: ResponseHead): void;
}

/** Sends one request and receives its whole answer, within the limits of time and size. */
export class Transport {
  readonly #pool: ConnectionPool;
  readonly #timeoutMs: number;
  readonly #chooseProxy: ChooseProxy | undefined;
  readonly #gauge: BufferGauge = { bytes: 0 };
  readonly #cancels = new Callbacks<unknown>();

  constructor(pool: ConnectionPool, timeoutMs: number, chooseProxy: ChooseProxy | undefined) {
    this.#pool = pool;
    this.#timeoutMs = timeoutMs;
    this.#chooseProxy = chooseProxy;
  }

  async send(request: DoorRequest, exchange: Exchange): Promise<DoorResponse> {
    const response = await this.#receive(request, exchange);
    const { body, headers } = response;
    if (!body?.size || !headers['content-encoding']) return response;
    const decoded = new Body(this.#gauge);
    decoded.append(decodeBody(body.bytes(), decodersFor(headers), exchange.policy));
    return { ...response, body: decoded };
  }

  #receive(request: DoorRequest, { policy, signal, mayLeave, onHead }: Exchange): Promise<DoorResponse> {
    const { url, method } = request;
    return new Promise((resolve, reject) => {
      let connection: Connection | undefined;
      let response: DoorResponse | undefined;
      let received = 0;
      let isOver = false;

      const settle = (keepsConnection: boolean): boolean => {
        if (isOver) return false;
        isOver = true;
        forget();
        clearTimeout(deadline);
        stopListening?.();
        if (connection && keepsConnection) this.#pool.giveBack(connection);
        // Not from within undici's parser, which is what calls the handler.
        else queueMicrotask(() => connection?.destroy());
        return true;
      };
      const fail = (reason: unknown) => {
        if (!settle(false)) return;
        response?.body?.discard();
        reject(reason);
      };
      const finish = (keepsConnection: boolean) => {
        if (response && settle(keepsConnection)) resolve(response);
      };
      const awaitedProxy = () => (response ? undefined : connection?.facingProxy);
      const timeOut = () => fail(connection ? this.#timedOut(url, awaitedProxy()) : this.#noProxyChosen());
      let deadline = setTimeout(timeOut, this.#timeoutMs);
      const stopListening = signal && onAbort(signal, () => fail(signal.reason));
      const forget = this.#cancels.add(fail);

      const handler: Dispatcher.DispatchHandler = {
        onRequestStart(controller) {
          if (!mayLeave()) controller.abort(leaseLapsed());
        },
        onResponseStart: (_controller, status, responseHeaders, statusText) => {
          if (status < 200) return;
          const proxy = awaitedProxy();
          const head = { status, statusText, headers: responseHeaders };
          if (proxy && isProxyRefusal(head)) return fail(proxyRefusal(proxy, url, status));
          onHead(head);
          const body = policy.wants(head) ? new Body(this.#gauge) : undefined;
          response = { status, statusText, headers: responseHeaders, body };
          const declared = method === 'HEAD' ? 0 : Number(header(responseHeaders, 'content-length'));
          if (body) {
            if (declared > policy.maxBytes && !policy.truncate) fail(bodyTooLarge(policy.maxBytes));
          } else if (declared > MAX_DRAINED_BYTES) {
            finish(false);
          } else {
            clearTimeout(deadline);
            deadline = setTimeout(finish, MAX_DRAIN_MS, false);
          }
        },
        onResponseData: (_controller, chunk) => {
          if (isOver) return;
          const kept = response?.body;
          const room = (kept ? policy.maxBytes : MAX_DRAINED_BYTES) - received;
          received += chunk.length;
          kept?.append(chunk.length > room ? chunk.subarray(0, room) : chunk);
          if (chunk.length <= room) return;
          if (kept && !policy.truncate) fail(bodyTooLarge(policy.maxBytes));
          else finish(false);
        },
        onResponseEnd: () => finish(true),
        onResponseError: (_controller, error) => {
          const proxy = awaitedProxy();
          fail(proxy ? proxyFailure(proxy, url, error) : networkError(error, url.origin));
        },
      };
      const dispatch = (proxy?: ProxyServer) => {
        if (isOver) return;
        connection = this.#pool.take(routeTo(url, proxy));
        connection.dispatch(request, handler);
      };
      if (this.#chooseProxy) this.#chooseProxy(url).then(dispatch).catch(fail);
      else dispatch();
    });
  }

  get #withinLimit(): string {
    return `within ${this.#timeoutMs / 1000} s; \`timeoutMs\` sets the limit`;
  }

  #timedOut({ origin }: URL, proxy: ProxyServer | undefined): CrawlError {
    if (proxy) return proxyError(proxy, `gave no answer for ${origin} ${this.#withinLimit}`);
    return new CrawlError('ERR_TIMEOUT', `No complete answer came ${this.#withinLimit}.`);
  }

  #noProxyChosen(): CrawlError {
    return new CrawlError('ERR_PROXY', `No proxy was chosen ${this.#withinLimit}.`);
  }

  cancelAll(reason: unknown): void {
    this.#cancels.callAll(reason);
  }

  close(reason: unknown): void {
    this.cancelAll(reason);
    this.#pool.close();
  }
}
