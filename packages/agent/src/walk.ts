import { type CrawlOptions, crawl, isSuccess, type Page, type Skip } from '@mannerly/core';
import { CrawlError, type ErrorCode } from '@mannerly/fetcher';
import type { Access } from './access.js';
import { StatusError } from './status-error.js';
import type { Target } from './target.js';

/** A URL that gave no page, with the error that `read` would have thrown. */
export interface Miss {
  url: string;
  error: CrawlError;
}

const REFUSALS: Partial<Record<Skip['reason'], ErrorCode>> = {
  robots: 'ERR_ROBOTS_DISALLOWED',
  deferred: 'ERR_DEFERRED',
  reserved: 'ERR_RESERVED',
};

interface WalkListeners {
  onMiss(miss: Miss): void;
  /** `maxPages` left something out. */
  onLimit(): void;
}

/** A short crawl for a caller who waits. It yields only the good pages. */
export async function* walk(
  { url, headers }: Target,
  options: Access & CrawlOptions,
  { onMiss, onLimit }: WalkListeners,
): AsyncGenerator<Page> {
  const pages = crawl(url, { ...options, headers, retries: 0 });
  pages.on('skip', ({ url, reason, message, rule, statement, notBefore }) => {
    const code = REFUSALS[reason];
    const details = { rule, statement, notBefore: notBefore && new Date(notBefore) };
    if (code) onMiss({ url, error: Object.assign(new CrawlError(code, message), details) });
  });
  for await (const page of pages) {
    if (isSuccess(page.status)) yield page;
    else {
      const error = page.error ? new CrawlError(page.error.code, page.error.message) : new StatusError(page);
      onMiss({ url: page.url, error });
    }
  }
  if (pages.summary?.skipped.limit) onLimit();
}
