import { CrawlError } from '@mannerly/fetcher';

export interface SitemapEntry {
  kind: 'page' | 'sitemap';
  /** As written, so perhaps relative. */
  url: string;
  /** ISO 8601, in UTC. */
  lastmod?: string;
}

/** Reads one format piece by piece, and reports each entry once it is whole. */
export interface FormatReader {
  write(text: string): void;
  end(): void;
}

export type OnEntry = (entry: SitemapEntry) => void;

export function createEntry(kind: SitemapEntry['kind'], url: string, date = ''): SitemapEntry {
  // A slice would keep its whole chunk of the file alive.
  const entry: SitemapEntry = { kind, url: Buffer.from(url).toString() };
  const time = parseDate(date.trim());
  if (!Number.isNaN(time)) entry.lastmod = new Date(time).toISOString();
  return entry;
}

export function notASitemap(reason: string, options?: ErrorOptions): CrawlError {
  return new CrawlError('ERR_NOT_A_SITEMAP', `This is not a sitemap or a feed: ${reason}.`, options);
}

const W3C_DATE = /^\d{4}(?:-\d\d){0,2}(?:[T ]\d\d:\d\d[\d:.]*)?( ?(?:Z|[+-]\d\d:?\d\d))?$/i;
const RFC_822_DATE = /^(?:[a-z]+, *)?\d\d? [a-z]+ \d{2,4}(?: \d\d?:[\d:]+)?( [a-z]+| ?[+-]\d{4}| GMT[+-]\d{4})?$/i;

/** Left to itself, `Date.parse` finds a date in almost anything, and reads one with no zone as local time. */
function parseDate(date: string): number {
  const match = W3C_DATE.exec(date) ?? RFC_822_DATE.exec(date);
  if (!match) return Number.NaN;
  const isLocal = !match[1] && /[: ]/.test(date);
  return Date.parse(isLocal ? `${date}Z` : date);
}
