import { stateShape as anyState, check, statePath } from '@mannerly/fetcher';
import type { Change, Store, Worker } from '@mannerly/scheduler';
import * as z from 'zod/mini';
import { type Destination, destinationSchema, isFile } from '../output/destination.js';
import { encodeAll, encoderFor, FORMATS, type Format, formatOf, type RowSource } from '../output/format.js';
import { changesIn, failuresIn, itemsIn, skipRowsIn, type Wording } from '../output/listings.js';
import { writeRows } from '../output/outputs.js';
import { headOf, knownHeads, refuseForeignFile, refuseStateAsOutput } from '../output/ownership.js';
import { progressOf, type Totals, totalsOf } from '../summary.js';
import { withStore } from './open.js';
import { standingOf } from './standing.js';

export interface StateOptions {
  /** A file, or a `postgres://` URL. */
  state: string;
  /** The crawl's name in that database. */
  name?: string;
}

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

const LISTINGS = {
  rows: (store: Store) => itemsIn(store),
  changes: changesIn,
  failed: failuresIn,
  skipped: (store: Store, wording?: Wording) => skipRowsIn(store, false, wording),
} satisfies Record<string, (store: Store, wording?: Wording) => RowSource>;

export interface ExportOptions extends StateOptions {
  out: Destination;
  /** Default `rows`. */
  what?: keyof typeof LISTINGS;
  /** Default: `csv` for a `.csv` file, else `jsonl`. */
  format?: Format;
  /** Replaces a file that the crawl did not write. */
  overwrite?: boolean;
  /** Rewrites the message of each failure or skip. */
  wording?: Wording;
}

const stateShape = { state: statePath, name: anyState.name };

/** How far a crawl has come. It may be running meanwhile. */
export async function crawlStatus(options: StateOptions): Promise<Status> {
  return withStore(check.checkOptions(stateShape, options), 'read', async (store) => {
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

/** Writes out what a state holds. The crawl may be running meanwhile. */
export async function exportCrawl(options: ExportOptions): Promise<void> {
  const { out, what, format, overwrite, wording, ...where } = check.checkOptions(
    {
      ...stateShape,
      out: destinationSchema,
      what: check.or(check.oneOf(['rows', 'changes', 'failed', 'skipped']), 'rows'),
      format: z.optional(check.oneOf(FORMATS)),
      overwrite: check.or(check.flag, false),
      wording: z.optional(check.callback<Wording>()),
    },
    options,
  );
  refuseStateAsOutput(out, where.state);
  await withStore(where, 'read', async (store) => {
    const rows = LISTINGS[what](store, wording);
    if (isFile(out) && !overwrite) {
      // An export changes no state, so it knows an earlier one by beginning as it would itself.
      const start = await encodeAll(await encoderFor(formatOf(out, format)), rows)
        [Symbol.asyncIterator]()
        .next();
      await refuseForeignFile(out, [...(await knownHeads(store.notes)), ...(start.done ? [] : [headOf(start.value)])]);
    }
    await writeRows(out, rows, format);
  });
}
