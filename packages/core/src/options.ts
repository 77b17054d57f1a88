import { check, type DoorOptions, type DoorSettings, doorShape, headersSchema, httpUrl } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import type { Pattern } from './url/pattern.js';
import { SCOPE_NAMES, type ScopeName } from './url/scope.js';

interface ReachOptions {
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
}

/** The options of every crawl. */
export interface CommonOptions extends DoorOptions, ReachOptions {}

export type Settings = DoorSettings & Required<ReachOptions>;

const { expect, flag, oneOf, or, wholeNumber } = check;

const patterns = z.readonly(
  z.array(
    expect<Pattern>(
      'a RegExp or a glob',
      (value) => value instanceof RegExp || (typeof value === 'string' && value !== ''),
    ),
  ),
);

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
};

export const signalSchema = z.optional(expect<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal));
