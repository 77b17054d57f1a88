import {
  check,
  type DoorOptions,
  type DoorSettings,
  doorShape,
  fetchSchema,
  headersSchema,
  httpUrl,
  type PoliteFetch,
  type StateOptions,
  stateShape,
} from '@mannerly/fetcher';
import * as z from 'zod/mini';
import type { Middleware } from './passage/middleware.js';
import { type RenderOptions, type RenderSettings, renderShape } from './render/options.js';
import type { Login } from './routes/login.js';
import type { Pattern } from './url/pattern.js';
import { SCOPE_NAMES, type ScopeName } from './url/scope.js';

interface DefaultedOptions {
  /** How far from the seeds to go: their folders (the default), their hosts, their domains, or anywhere. */
  scope?: ScopeName;
  /** If given, only links that match one of these are followed. It narrows the scope and never widens it. */
  include?: readonly Pattern[];
  exclude?: readonly Pattern[];
  /** The crawl gives exactly this many rows at most. Default: no limit. */
  maxPages?: number;
  /** Links away from a seed; 0 fetches the seeds alone. Default: no limit. */
  maxDepth?: number;
  /** Whether the Sitemap lines of robots.txt feed the crawl. Default true. */
  sitemaps?: boolean;
  /** Sitemaps to read that robots.txt does not name. */
  extraSitemaps?: readonly string[];
  /** Sent only to the seeds' own origins, but for `Accept*` and `From`, which go everywhere. */
  headers?: Record<string, string>;
  /** Further tries after a 429, a 5xx, a time-out or a failed connection. Default 3. */
  retries?: number;
  /** Also download what is not text, such as images and archives. Default false. */
  binaries?: boolean;
  /** What builds `page.$`. parse5, the default, is exact to a browser; htmlparser2 is over twice as fast. */
  parser?: 'parse5' | 'htmlparser2';
  /** Wraps each hop, the first in the list outermost. */
  middleware?: readonly Middleware[];
  /** Runs a finished crawl again, asking each page whether it has changed. An unfinished one goes on. */
  refresh?: boolean;
  /** In a refresh, does not ask for a page whose lastmod in its sitemap is as it was. Default false. */
  trustLastmod?: boolean;
}

interface OptionalParts extends StateOptions {
  /** A folder from which answers are replayed, for use while selectors are being written. */
  cache?: string;
  /** Runs before the crawl, which then has its cookies. */
  login?: Login;
  /** A fetch from `createFetch`, whose door the crawl then shares. That fetch's callers go first. */
  fetch?: PoliteFetch;
}

/** The options of every crawl. */
export interface CommonOptions extends DoorOptions, DefaultedOptions, RenderOptions, OptionalParts {}

export type Settings = DoorSettings & Required<DefaultedOptions> & RenderSettings & OptionalParts;

const { callback, expect, flag, oneOf, or, wholeNumber } = check;

const patterns = z.readonly(
  z.array(
    expect<Pattern>(
      'a RegExp or a glob',
      (value) => value instanceof RegExp || (typeof value === 'string' && value !== ''),
    ),
  ),
);

export const path = expect<string>('a path', (value) => typeof value === 'string' && value !== '');

export const commonShape = {
  ...doorShape,
  scope: or(oneOf(SCOPE_NAMES), 'prefix'),
  include: or(patterns, []),
  exclude: or(patterns, []),
  maxPages: or(wholeNumber(1), Infinity),
  maxDepth: or(wholeNumber(0), Infinity),
  sitemaps: or(flag, true),
  extraSitemaps: or(
    z.array(
      expect<string>('an http or https URL', (value) => typeof value === 'string' && httpUrl(value) !== undefined),
    ),
    [],
  ),
  headers: or(headersSchema, {}),
  retries: or(wholeNumber(0), 3),
  binaries: or(flag, false),
  parser: or(oneOf(['parse5', 'htmlparser2']), 'parse5'),
  middleware: or(z.readonly(z.array(callback<Middleware>())), []),
  refresh: or(flag, false),
  trustLastmod: or(flag, false),
  ...renderShape,
  ...stateShape,
  cache: z.optional(path),
  fetch: z.optional(fetchSchema),
  login: z.optional(callback<Login>()),
};

export const signalSchema = z.optional(expect<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal));
