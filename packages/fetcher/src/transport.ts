import type { Dispatcher } from 'undici';
import { Body, type BufferGauge } from './body.js';
import { decodeBody, decodersFor } from './content-coding.js';
import { bodyTooLarge, CrawlError, networkError } from './errors.js';
import { type BodyPolicy, type DoorRequest, type DoorResponse, header, type ResponseHead } from './message.js';
import type { ConnectionPool } from './pool.js';

/** Reading this much of an unwanted body is cheaper for both sides than a new connection. */
const MAX_DRAINED_BYTES = 64 * 1024;

export interface Exchange {
  policy: BodyPolicy;
  signal: AbortSignal | undefined;
  /** Called as soon as the headers are in, even if the body then fails. */
  onHead(head: ResponseHead): void;
}

/** Sends one request and receives its whole answer, within the limits of time and size. */
export class Transport {
  readonly #pool: ConnectionPool;
  readonly #timeoutMs: number;
  readonly #gauge: BufferGauge = { bytes: 0 };
  readonly #cancels = new Set<(reason: unknown) => void>();

  constructor(pool: ConnectionPool, timeoutMs: number) {
    this.#pool = pool;
    this.#timeoutMs = timeoutMs;
  }

  async send(request: DoorRequest, exchange: Exchange): Promise<DoorResponse> {
    const response = await this.#receive(request, exchange);
    const { body, headers } = response;
    if (!body?.size || !headers['content-encoding']) return response;
    const decoded = new Body(this.#gauge);
    decoded.append(decodeBody(body.bytes(), decodersFor(headers), exchange.policy));
    return { ...response, body: decoded };
  }

  #receive({ url, method, headers, body }: DoorRequest, { policy, signal, onHead }: Exchange): Promise<DoorResponse> {
    return new Promise((resolve, reject) => {
      const connection = this.#pool.take(url);
      let response: DoorResponse | undefined;
      let received = 0;

      const settle = (keepsConnection: boolean): boolean => {
        if (!this.#cancels.delete(fail)) return false;
        clearTimeout(deadline);
        signal?.removeEventListener('abort', abort);
        if (keepsConnection) this.#pool.giveBack(connection);
        // Not from within undici's parser, which is what calls the handler.
        else queueMicrotask(() => connection.destroy());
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
      const abort = () => fail(signal?.reason);
      const deadline = setTimeout(() => fail(this.#timedOut()), this.#timeoutMs);
      signal?.addEventListener('abort', abort);
      this.#cancels.add(fail);

      const handler: Dispatcher.DispatchHandler = {
        onRequestStart() {},
        onResponseStart: (_controller, status, responseHeaders) => {
          if (status < 200) return;
          const head = { status, headers: responseHeaders };
          onHead(head);
          response = { ...head, body: policy.wants(head) ? new Body(this.#gauge) : undefined };
          const declared = method === 'HEAD' ? 0 : Number(header(responseHeaders, 'content-length'));
          if (!response.body && declared > MAX_DRAINED_BYTES) finish(false);
          else if (response.body && declared > policy.maxBytes && !policy.truncate) fail(bodyTooLarge(policy.maxBytes));
        },
        onResponseData: (_controller, chunk) => {
          if (!this.#cancels.has(fail)) return;
          const kept = response?.body;
          const room = (kept ? policy.maxBytes : MAX_DRAINED_BYTES) - received;
          received += chunk.length;
          kept?.append(chunk.length > room ? chunk.subarray(0, room) : chunk);
          if (chunk.length <= room) return;
          if (kept && !policy.truncate) fail(bodyTooLarge(policy.maxBytes));
          else finish(false);
        },
        onResponseEnd: () => finish(true),
        onResponseError: (_controller, error) => fail(networkError(error, url.origin)),
      };
      connection.client.dispatch({ path: pathOf(url), method, headers, body }, handler);
    });
  }

  #timedOut(): CrawlError {
    const message = `No complete answer came within ${this.#timeoutMs / 1000} s; \`timeoutMs\` sets the limit.`;
    return new CrawlError('ERR_TIMEOUT', message);
  }

  /** Fails every open request with `reason` and closes every socket. */
  close(reason: unknown): void {
    for (const cancel of this.#cancels) cancel(reason);
    this.#pool.close();
  }
}

/** `search` hides a `?` with nothing after it, which a server can tell from none. */
function pathOf({ pathname, search, href }: URL): string {
  return pathname + (search || (href.endsWith('?') && !href.includes('#') ? '?' : ''));
}
