import { CrawlError } from '@mannerly/fetcher';

/** The limit of sitemaps.org, counted after unzipping. */
export const MAX_BYTES = 50 * 1024 * 1024;

export interface SitemapEntry {
  kind: 'page' | 'sitemap';
  /** As written, so perhaps relative. It is a slice that keeps its piece of the file alive: store only a copy. */
  url: string;
  /** ISO 8601, in UTC. */
  lastmod?: string | undefined;
}

/** Reads one format piece by piece, and reports each entry once it is whole. */
export interface FormatReader {
  write(text: string): void;
  end(): void;
}

export type OnEntry = (entry: SitemapEntry) => void;

export function notASitemap(reason: string, options?: ErrorOptions): CrawlError {
  return new CrawlError('ERR_NOT_A_SITEMAP', `This is not a sitemap or a feed: ${reason}.`, options);
}
