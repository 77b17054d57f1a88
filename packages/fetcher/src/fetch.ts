import { abortable } from '@mannerly/scheduler';
import * as z from 'zod/mini';
import { checkOptions, expect } from './check.js';
import { Client } from './client.js';
import type { CookieJar } from './cookies.js';
import { CrawlError, type ErrorCode } from './errors.js';
import type { DoorRequest } from './message.js';
import { type DoorOptions, doorShape, OWN_HEADERS, withRobotsToken } from './options.js';
import { httpUrl, isRedirect } from './redirect.js';
import { toResponse } from './response.js';
import { type StateOptions, stateShape } from './state-options.js';

export interface FetchOptions extends DoorOptions, StateOptions {
  /** Keeps cookies from call to call, for every caller. Without one they last for one call's redirects. */
  cookieJar?: CookieJar;
}

/** A WHATWG fetch that asks robots.txt first and waits its host's turn. */
export interface PoliteFetch {
  (input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /** Ends open calls and closes idle sockets. A process can exit without it. */
  close(): Promise<void>;
}

/** The standard makes these a TypeError, and clients that retry look for one. A refusal is none: a retry would be futile. */
const NETWORK_ERRORS = new Set<ErrorCode>([
  'ERR_CONNECTION',
  'ERR_PROXY',
  'ERR_TLS',
  'ERR_TIMEOUT',
  'ERR_NAME_NOT_FOUND',
  'ERR_BAD_RESPONSE',
  'ERR_INVALID_URL',
  'ERR_TOO_MANY_REDIRECTS',
]);

const clients = new WeakMap<object, Client>();

/** What lies behind a fetch of ours, so that `read` and `crawl` can share its door. */
export function clientOf(fetch: PoliteFetch): Client {
  return clients.get(fetch) as Client;
}

/** Any other function could go round the door. */
export const fetchSchema = expect<PoliteFetch>('a fetch that createFetch() made', (value) =>
  clients.has(value as object),
);

export const fetchShape = {
  ...doorShape,
  ...stateShape,
  cookieJar: z.optional(
    expect<CookieJar>("a jar such as tough-cookie's", (jar) =>
      ['getCookieString', 'setCookie'].every((name) => name in Object(jar)),
    ),
  ),
};

async function toHop(request: Request): Promise<DoorRequest> {
  const url = httpUrl(request.url);
  if (!url) throw new CrawlError('ERR_INVALID_URL', 'Only http and https URLs can be fetched.');
  if (request.integrity) throw new CrawlError('ERR_INVALID_REQUEST', 'The option "integrity" is not supported.');
  const headers: Record<string, string> = { accept: '*/*' };
  for (const [name, value] of request.headers) if (!OWN_HEADERS.test(name)) headers[name] = value;
  return {
    url,
    method: request.method,
    headers,
    body: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
  };
}

export function createFetch(options?: FetchOptions): PoliteFetch {
  return createFetchBeside(undefined, options);
}

/** A fetch with options of its own that takes its turns from the same scheduler as `other`. */
export function createFetchBeside(other: PoliteFetch | undefined, options?: FetchOptions): PoliteFetch {
  const { cookieJar, state, name, leaseMs, ...settings } = withRobotsToken(checkOptions(fetchShape, options));
  const client = new Client(settings, { cookieJar, state, name, leaseMs }, other && clientOf(other));

  async function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    const request = new Request(input, init);
    // The caller's own signal: a Request follows it only for as long as the Request is not collected.
    const signal = init?.signal ?? (input instanceof Request ? request.signal : undefined);
    try {
      signal?.throwIfAborted();
      const hop = await abortable(toHop(request), signal);
      const answer = await client.call(hop, { signal, stopsAtRedirect: request.redirect !== 'follow' });
      if (request.redirect !== 'error' || !isRedirect(answer.response)) return toResponse(answer);
      answer.response.body?.discard();
      throw new CrawlError('ERR_TOO_MANY_REDIRECTS', 'The answer is a redirect, and the mode is "error".');
    } catch (cause) {
      if (!(cause instanceof CrawlError) || !NETWORK_ERRORS.has(cause.code)) throw cause;
      throw Object.assign(new TypeError('fetch failed', { cause }), { code: cause.code });
    }
  }

  clients.set(fetch, client);
  return Object.assign(fetch, { close: () => client.close() });
}
