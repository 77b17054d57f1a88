import { check } from '@mannerly/fetcher';
import type { Change, Worker } from '@mannerly/scheduler';
import { progressOf, type Totals, totalsOf } from '../summary.js';
import { addressShape, type StateAddress } from './address.js';
import { withStore } from './open.js';
import { standingOf } from './standing.js';

export interface Status extends Totals {
  finished: boolean;
  queued: number;
  /** 1, and one more for each refresh. */
  round: number;
  /** From the second round on. */
  changes?: Record<Change, number>;
  /** In PostgreSQL: the workers whose lease stands. */
  workers?: Worker[];
}

/** How far a crawl has come. It may be running meanwhile. */
export async function crawlStatus(options: StateAddress): Promise<Status> {
  return withStore(check.checkOptions(addressShape, options), 'read', async (store) => {
    const counts = await store.counts();
    return {
      finished: (await standingOf(store)) === 'finished',
      ...totalsOf(counts),
      queued: progressOf(counts).queued,
      round: counts.round,
      ...(counts.round > 1 && { changes: await store.changes() }),
      ...(store.crew && { workers: await store.crew.workers() }),
    };
  });
}
