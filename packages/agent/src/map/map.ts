import { commonShape, type Pattern, signalSchema, type Warning } from '@mannerly/core';
import { check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { type AgentOptions, openAccess } from '../access.js';
import { targetOf } from '../target.js';
import { endsWithin } from '../time-limit.js';
import { Survey, type SurveySettings } from './survey.js';
import type { MapEntry } from './url-list.js';

export interface MapOptions extends AgentOptions, Pick<SurveySettings, 'onProgress'> {
  /** The URL's folder (the default) or its host. */
  scope?: 'prefix' | 'host';
  /** If given, only URLs that match one of these are listed. */
  include?: readonly Pattern[];
  exclude?: readonly Pattern[];
  /** The most URLs to list. Default 1000. */
  limit?: number;
  /** The most sitemap files to fetch, or pages to take links from. Default 20. */
  maxPages?: number;
  /** After this long, gives what it has. Default: no limit. */
  timeLimitMs?: number;
  /** Sent only to the URL's own site. */
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface SiteMap {
  urls: MapEntry[];
  /** The option that ended the search, if there may be more to find. */
  cutBy: 'limit' | 'maxPages' | 'timeLimitMs' | undefined;
  /** Sitemaps and pages that could not be read. */
  warnings: Warning[];
}

const { callback, oneOf, or, timeLimit, wholeNumber } = check;

const shape = {
  scope: or(oneOf(['prefix', 'host']), 'prefix'),
  include: commonShape.include,
  exclude: commonShape.exclude,
  limit: or(wholeNumber(1), 1000),
  maxPages: or(wholeNumber(1), 20),
  timeLimitMs: z.optional(timeLimit),
  headers: commonShape.headers,
  onProgress: z.optional(callback<SurveySettings['onProgress']>()),
  signal: signalSchema,
};

/** Lists a site's URLs from its llms.txt and sitemaps, or else from its links: those in scope that robots.txt allows. */
export async function map(url: string | URL, options?: MapOptions): Promise<SiteMap> {
  const { access, own } = openAccess(shape, options);
  const survey = new Survey(targetOf(url, own.headers), access, own);
  const inTime = await endsWithin(own.timeLimitMs, own.signal, (signal) => survey.run(signal));
  // The last miss is the URL itself, where the links would have begun.
  const last = survey.misses.at(-1);
  if (last && !survey.hasSeenAny) throw last.error;
  return {
    urls: survey.found.toArray(),
    cutBy: inTime ? survey.cutBy : 'timeLimitMs',
    warnings: survey.misses.map(({ url, error: { code, message } }) => ({ url, code, message })),
  };
}
