import { CrawlError, check, headersSchema } from '@mannerly/fetcher';
import type { FrontierRequest } from '@mannerly/scheduler';
import * as z from 'zod/mini';

/** Where a request's page goes, and how soon. */
export interface Routing<Name extends string = string, Data = unknown> {
  /** Default `default`. */
  route?: Name;
  /** Handed to the route. It is copied, and must survive JSON. */
  data?: Data;
  /** Higher goes first among a host's URLs. Default 0. */
  priority?: number;
  /** Fetch it even if the crawl has had it already. */
  force?: boolean;
  /** Whether a failure is retried. By default only GET and HEAD are, since anything else could act twice. */
  retry?: boolean;
}

export interface HttpRequest {
  url: string | URL;
  /** Default GET, or POST with a body. */
  method?: string;
  headers?: Record<string, string>;
  /** Text is sent as it is, and URLSearchParams as a form. */
  body?: string | URLSearchParams;
  /** A body to send as JSON. */
  json?: unknown;
}

export type CrawlRequest<Name extends string = string, Data = unknown> = HttpRequest & Routing<Name, Data>;

/** A request as it is kept. Its URL may still be relative. */
export type RequestSpec = Pick<
  FrontierRequest,
  'url' | 'method' | 'headers' | 'body' | 'route' | 'data' | 'priority' | 'retry' | 'lastmod'
> & {
  force?: boolean;
};

/** A bare link, or a request with more to it. */
export type Follow = string | RequestSpec;

const { expect, flag, text } = check;

const routingShape = {
  route: z.optional(text),
  data: z.optional(z.unknown()),
  priority: z.optional(
    expect<number>('a whole number', (value) => Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 31),
  ),
  force: z.optional(flag),
  retry: z.optional(flag),
};

const requestShape = {
  ...routingShape,
  url: expect<string | URL>('a URL', (value) => typeof value === 'string' || value instanceof URL),
  method: z.optional(
    expect<string>(
      'an HTTP method such as POST',
      (value) => typeof value === 'string' && /^(?!connect$)[a-z-]+$/i.test(value),
    ),
  ),
  headers: z.optional(headersSchema),
  body: z.optional(
    expect<string | URLSearchParams>(
      'text or URLSearchParams',
      (value) => typeof value === 'string' || value instanceof URLSearchParams,
    ),
  ),
  json: z.optional(z.unknown()),
};

/** Copies `data` through JSON, so that a later change to the caller's object does not reach the request. */
function withOwnData<T extends { data?: unknown }>(routing: T): T {
  if (routing.data === undefined) return routing;
  return { ...routing, data: JSON.parse(JSON.stringify(routing.data) ?? 'null') };
}

export function checkRouting(routing: unknown): Routing {
  return withOwnData(check.checkOptions(routingShape, routing));
}

export function checkRequest(request: unknown): RequestSpec {
  const { url, json, body: given, method, headers, ...routing } = check.checkOptions(requestShape, request);
  if (json !== undefined && given !== undefined) {
    throw new CrawlError('ERR_INVALID_REQUEST', 'A request has a `body` or `json`, not both.');
  }
  const body = json === undefined ? given?.toString() : JSON.stringify(json);
  const type =
    json === undefined ? given instanceof URLSearchParams && 'application/x-www-form-urlencoded' : 'application/json';
  return {
    ...withOwnData(routing),
    url: String(url),
    method: method?.toUpperCase() ?? (body === undefined ? undefined : 'POST'),
    headers: type ? { 'content-type': type, ...headers } : headers,
    body,
  };
}
