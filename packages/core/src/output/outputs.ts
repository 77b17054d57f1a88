import type { StateOptions } from '@mannerly/fetcher';
import type { Counts, Store } from '@mannerly/scheduler';
import { readAlone } from '../state/open.js';
import { type Destination, isFile, openSink, writeWhole } from './destination.js';
import { encodeAll, encoderFor, type Format, formatOf, type RowSource } from './format.js';
import { changesIn, skipRowsIn, type Wording } from './listings.js';
import { type ItemFunction, type Outlet, openOutlet } from './outlet.js';
import { refuseSharedFile, refuseStateAsOutput } from './ownership.js';

export interface OutputOptions<Item = unknown> {
  /** Where the rows or items go: a file, a stream or a function. */
  out?: Destination | ItemFunction<Item>;
  /** The format of `out`. Default: `csv` for a `.csv` file, else `jsonl`. */
  format?: Format;
  /** With a state, replaces an `out` file that the crawl did not write. */
  overwrite?: boolean;
  /** Where each URL that was not fetched goes, with its reason, when the run ends. */
  skipped?: Destination;
  /** Where each page that is new, changed or gone goes, when the run ends. It needs a state. */
  changes?: Destination;
  /** Rewrites the message of each skip and error that is written, for a program that names the options its own way. */
  wording?: Wording;
}

export async function writeRows(destination: Destination, rows: RowSource, format?: Format): Promise<void> {
  await writeWhole(destination, encodeAll(await encoderFor(formatOf(destination, format)), rows));
}

/** All that a run writes. */
export class Outputs {
  readonly #options: OutputOptions & StateOptions;
  #outlet: Outlet | undefined;

  constructor(options: OutputOptions & StateOptions) {
    this.#options = options;
  }

  /** A table may have to be written twice, so its rows are kept even where no state asks for it. */
  get needsItemsKept(): boolean {
    return formatOf(this.#options.out, this.#options.format) === 'csv';
  }

  /** Refuses what cannot be written, and changes no file's content yet. */
  async open(store: Store): Promise<void> {
    const { out, format, skipped, changes, state } = this.#options;
    for (const destination of [out, skipped, changes]) refuseStateAsOutput(destination, state);
    refuseSharedFile([out, skipped, changes].filter(isFile));
    for (const path of [skipped, changes].filter(isFile)) await (await openSink(path, 'a')).close();
    if (out) this.#outlet = await openOutlet(out, store, { ...this.#options, format: formatOf(out, format) });
  }

  async catchUp(): Promise<void> {
    await this.#outlet?.catchUp();
  }

  async write(items: string[], counts: Counts): Promise<void> {
    await this.#outlet?.write(items, counts);
  }

  async finish(store: Store, atLimit: boolean): Promise<void> {
    const { skipped, changes, wording } = this.#options;
    await this.#outlet?.finish();
    if (!skipped && !changes) return;
    await readAlone(store, this.#options, async (still) => {
      if (skipped) await writeRows(skipped, skipRowsIn(still, atLimit, wording));
      if (changes) await writeRows(changes, changesIn(still));
    });
  }

  async close(): Promise<void> {
    await this.#outlet?.close();
  }
}
