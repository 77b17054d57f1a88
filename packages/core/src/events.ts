import type { EventEmitter } from 'node:events';
import type { ErrorCode } from '@mannerly/fetcher';
import type { Page } from './page.js';
import type { Skip } from './skip.js';

/** Something that costs no page, such as a broken sitemap. */
export interface Warning {
  url: string;
  code: ErrorCode;
  message: string;
}

export interface CrawlEvents {
  /** Every request that ends in a row: an answer of any status, or a failure. */
  page: [page: Page];
  skip: [skip: Skip];
  warning: [warning: Warning];
}

export type Events = EventEmitter<CrawlEvents>;
