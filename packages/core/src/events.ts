import { captureRejectionSymbol, EventEmitter } from 'node:events';
import type { ErrorCode, Hop } from '@mannerly/fetcher';
import { causedBy } from './caused-by.js';
import type { Page } from './page.js';
import type { Skip } from './skip.js';

/** Something that costs no page, such as a broken sitemap. */
export interface Warning {
  url: string;
  code: ErrorCode;
  message: string;
}

/** A request that gave no answer, or whose answer no route could use. */
export interface Failure extends Warning {
  status?: number;
  /** The page or sitemap where the URL was first met. */
  referrer?: string;
  /** What a handler or a middleware threw. */
  cause?: unknown;
}

/** What the state holds as a run begins. A refresh has by then emptied it and raised the round. */
export interface Start {
  pages: number;
  failed: number;
  queued: number;
  round: number;
  wasFinished: boolean;
}

export interface CrawlEvents<Item = unknown> {
  start: [start: Start];
  /** Each request as it ends. A crawl that shares a `fetch` has none. */
  hop: [hop: Hop];
  /** Every request that ends in an answer of any status, or in an error. */
  page: [page: Page];
  /** Once it is committed. */
  item: [item: Item];
  failure: [failure: Failure];
  skip: [skip: Skip];
  warning: [warning: Warning];
}

/** A listener that throws or rejects is reported as a warning, and does not end the crawl. */
export class Events<Item = unknown> extends EventEmitter<CrawlEvents<Item>> {
  constructor() {
    super({ captureRejections: true });
  }

  /** @internal */
  announce<Name extends keyof CrawlEvents>(name: Name, subject: CrawlEvents[Name][0]): void {
    try {
      (this as EventEmitter).emit(name, subject);
    } catch (error) {
      this[captureRejectionSymbol](error as Error, name, subject);
    }
  }

  override [captureRejectionSymbol](cause: Error, name: unknown, ...[subject]: unknown[]): void {
    const { code, message } = causedBy('ERR_LISTENER', `A listener for "${name}" failed`, cause);
    if (name === 'warning' || this.listenerCount('warning') === 0) process.emitWarning(message, { code });
    else this.announce('warning', { url: (subject as { url?: string } | null)?.url ?? '', code, message });
  }
}
