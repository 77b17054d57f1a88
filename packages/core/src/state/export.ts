import { check } from '@mannerly/fetcher';
import type { Store } from '@mannerly/scheduler';
import { type Destination, isFile } from '../output/destination.js';
import { encodeAll, encoderFor, formatOf, type RowSource, writeRows } from '../output/format.js';
import { changesIn, failuresIn, itemsIn, skipRowsIn } from '../output/listings.js';
import { destinationSchema, type OutputOptions, outputShape, type Wording } from '../output/options.js';
import { headOf, knownHeads, refuseForeignFile, refuseStateAsOutput } from '../output/ownership.js';
import { addressShape, type StateAddress } from './address.js';
import { withStore } from './open.js';

const LISTINGS = {
  rows: (store: Store) => itemsIn(store),
  changes: changesIn,
  failed: failuresIn,
  skipped: (store: Store, wording?: Wording) => skipRowsIn(store, false, wording),
} satisfies Record<string, (store: Store, wording?: Wording) => RowSource>;

export interface ExportOptions extends StateAddress, Pick<OutputOptions, 'format' | 'overwrite' | 'wording'> {
  out: Destination;
  /** Default `rows`. */
  what?: keyof typeof LISTINGS;
}

const shape = {
  ...addressShape,
  out: destinationSchema,
  what: check.or(check.oneOf(['rows', 'changes', 'failed', 'skipped']), 'rows'),
  format: outputShape.format,
  overwrite: outputShape.overwrite,
  wording: outputShape.wording,
};

/** Writes out what a state holds. The crawl may be running meanwhile. */
export async function exportCrawl(options: ExportOptions): Promise<void> {
  const { out, what, format, overwrite, wording, ...where } = check.checkOptions(shape, options);
  refuseStateAsOutput(out, where.state);
  await withStore(where, 'read', async (store) => {
    const rows = LISTINGS[what](store, wording);
    if (isFile(out) && !overwrite) {
      // An export notes nothing in the state, so a file that begins as this export would counts as an earlier one.
      const start = await encodeAll(await encoderFor(formatOf(out, format)), rows).next();
      await refuseForeignFile(out, [...(await knownHeads(store.notes)), ...(start.done ? [] : [headOf(start.value)])]);
    }
    await writeRows(out, rows, format);
  });
}
