import type { DoorWait } from '@mannerly/fetcher';
import type { Counts } from '@mannerly/scheduler';
import { tally } from './labels.js';

export interface Progress {
  /** Answers of any status. */
  pages: number;
  /** Requests that ended in an error. */
  failed: number;
  queued: number;
  inFlight: number;
  /** The wait that ends last. */
  waiting?: DoorWait;
}

export interface Summary {
  /** Nothing is left to do: the crawl was not stopped, and no URL remains deferred. */
  complete: boolean;
  stopped: boolean;
  /** Answers of any status. */
  pages: number;
  /** Requests that ended in an error. */
  failed: number;
  statuses: Record<string, number>;
  errors: Record<string, number>;
  skipped: Record<string, number>;
  deferred: number;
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

export interface RunFacts {
  stopped: boolean;
  atLimit: boolean;
  notBefore: string | undefined;
  firstProblem: string | undefined;
  elapsedMs: number;
}

export function summaryOf(counts: Counts, { stopped, atLimit, notBefore, firstProblem, elapsedMs }: RunFacts): Summary {
  const { pages, failed, queued } = progressOf(counts);
  const skipped = tally(counts, 'skip');
  if (atLimit && queued > 0) skipped.limit = queued;
  const deferred = skipped.deferred ?? 0;
  return {
    complete: atLimit || (!stopped && deferred === 0),
    stopped,
    pages,
    failed,
    statuses: tally(counts, 'status'),
    errors: tally(counts, 'error'),
    skipped,
    deferred,
    ...(notBefore && { notBefore }),
    ...(pages === 0 && {
      problem: firstProblem ?? (stopped ? 'The crawl was stopped first.' : 'No URL gave an answer.'),
    }),
    elapsedMs,
  };
}
