import {
  abortable,
  Body,
  check,
  type DoorRequest,
  type DoorResponse,
  errorOf,
  headersSchema,
  httpUrl,
  type Outcome,
  type ResponseHeaders,
} from '@mannerly/fetcher';
import { causedBy } from '../caused-by.js';
import type { HopOptions, Passage } from './passage.js';

export interface MiddlewareRequest {
  url: string;
  method: string;
  /** The request's own. The crawl's `headers`, the cookies and the User-Agent are added behind the middleware. */
  headers: Record<string, string>;
  body?: string | Buffer;
}

export interface MiddlewareResponse {
  status: number;
  /** Names are in lower case. */
  headers?: ResponseHeaders;
  /** Decompressed. Absent if it was not downloaded. */
  body?: Buffer | string;
}

/**
 * Wraps each hop. It may change the request, change the answer, or answer by itself.
 * Whatever it passes to `next` still meets robots.txt and waits its turn; `next` throws if it gets no answer.
 */
export type Middleware = (
  request: MiddlewareRequest,
  next: (request?: MiddlewareRequest) => Promise<MiddlewareResponse & { headers: ResponseHeaders; body?: Buffer }>,
) => MiddlewareResponse | Promise<MiddlewareResponse>;

function toDoorRequest({ url: href, method, headers, body }: MiddlewareRequest): DoorRequest {
  const url = httpUrl(href);
  if (!url) throw new Error('It passed on something that is no http or https URL.');
  return { url, method, body, ...check.checkOptions({ headers: headersSchema }, { headers }) };
}

function normalised(response: MiddlewareResponse | undefined) {
  if (!Number.isInteger(response?.status))
    throw new Error('It returned no response. Did it forget to return `next()`?');
  const { status, headers = {}, body } = response as MiddlewareResponse;
  if (body !== undefined && typeof body !== 'string' && !Buffer.isBuffer(body))
    throw new Error('It returned a body that is neither text nor a Buffer.');
  return {
    status,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
    body: typeof body === 'string' ? Buffer.from(body) : body,
  };
}

export function withMiddleware(inner: Passage, layers: readonly Middleware[]): Passage {
  async function send(first: DoorRequest, options: HopOptions): Promise<Outcome> {
    /** What `next` threw, so that it means the same if it comes back out. */
    const thrown = new Map<unknown, Outcome | 'interruption'>();
    let stated: DoorResponse['stated'];

    async function through(index: number, request: MiddlewareRequest): Promise<ReturnType<typeof normalised>> {
      const layer = layers[index];
      if (layer) return normalised(await layer(request, (next = request) => through(index + 1, next)));
      const outcome = await inner.send(toDoorRequest(request), options).catch((error) => {
        thrown.set(error, 'interruption');
        throw error;
      });
      if (outcome.kind === 'answered') {
        ({ stated } = outcome.response);
        return { ...outcome.response, body: outcome.response.body?.bytes() };
      }
      const error = errorOf(outcome);
      thrown.set(error, outcome);
      throw error;
    }

    try {
      const request = { ...first, url: first.url.href, headers: { ...first.headers } };
      const { body, ...head } = await abortable(through(0, request), options.signal);
      return { kind: 'answered', response: { ...head, stated, body: body && Body.of(body) } };
    } catch (cause) {
      options.signal?.throwIfAborted();
      const outcome = thrown.get(cause);
      if (outcome === 'interruption') throw cause;
      return outcome ?? { kind: 'failed', error: causedBy('ERR_MIDDLEWARE', 'A middleware failed', cause) };
    }
  }

  return { rulesFor: (url, signal) => inner.rulesFor(url, signal), knownRules: (url) => inner.knownRules(url), send };
}
