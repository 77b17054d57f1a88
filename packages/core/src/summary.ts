import type { DoorWait } from '@mannerly/fetcher';
import type { Change, Counts } from '@mannerly/scheduler';
import type { Failure } from './events.js';
import { tally } from './labels.js';

export interface Progress {
  /** Answers of any status. */
  pages: number;
  /** Requests that ended in an error. */
  failed: number;
  /** Rows or items that this run has committed. */
  items: number;
  queued: number;
  inFlight: number;
  /** The wait that ends last. */
  waiting?: DoorWait;
}

/** What a crawl has come to, over all its runs. */
export interface Totals {
  /** Answers of any status, less those that failed a route. */
  pages: number;
  failed: number;
  statuses: Record<string, number>;
  errors: Record<string, number>;
  skipped: Record<string, number>;
  deferred: number;
}

export interface Summary extends Totals {
  /** Nothing is left to do: the crawl was not stopped, and no URL remains deferred. */
  complete: boolean;
  stopped: boolean;
  /** Pages and failures that the state held when this run began. */
  earlier: number;
  /** Rows or items that this run committed. */
  items: number;
  /** The first failures of this run. The `failure` event has them all. */
  failures: Failure[];
  /** After a refresh: pages by how they differ from the round before. */
  changes?: Record<Change, number>;
  /** When the first of the deferred URLs may be tried again, in ISO 8601. */
  notBefore?: string;
  /** Why there is no page at all. */
  problem?: string;
  elapsedMs: number;
}

function sum(counts: Record<string, number>): number {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

export function progressOf(counts: Counts): Pick<Progress, 'pages' | 'failed' | 'queued'> {
  const failed = sum(tally(counts, 'error'));
  return { pages: counts.pages - failed, failed, queued: counts.queued + counts.taken };
}

export const NO_PROGRESS: Progress = { pages: 0, failed: 0, items: 0, queued: 0, inFlight: 0 };

export function totalsOf(counts: Counts): Totals {
  const { pages, failed } = progressOf(counts);
  const skipped = tally(counts, 'skip');
  const [statuses, errors] = [tally(counts, 'status'), tally(counts, 'error')];
  return { pages, failed, statuses, errors, skipped, deferred: skipped.deferred ?? 0 };
}
