import type { Counts, Store } from '@mannerly/scheduler';
import { alone } from '../state/open.js';
import { type Destination, isFile, openSink, writeWhole } from './destination.js';
import { encodeAll, encoderFor, type Format, formatOf, type RowSource } from './format.js';
import { changesIn, skipRowsIn } from './listings.js';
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
}

export async function writeRows(destination: Destination, rows: RowSource, format?: Format): Promise<void> {
  await writeWhole(destination, encodeAll(await encoderFor(formatOf(destination, format)), rows));
}

/** All that a run writes. */
export class Outputs {
  readonly #options: OutputOptions & { state?: string };
  #outlet: Outlet | undefined;

  constructor(options: OutputOptions & { state?: string }) {
    this.#options = options;
  }

  /** A table may have to be written twice, so its rows are kept even where no state asks for it. */
  get needsItemsKept(): boolean {
    return formatOf(this.#options.out, this.#options.format) === 'csv';
  }

  /** Refuses what cannot be written, and changes no file's content yet. */
  async open(store: Store): Promise<void> {
    const { out, format, overwrite = false, skipped, changes, state } = this.#options;
    for (const destination of [out, skipped, changes]) refuseStateAsOutput(destination, state);
    refuseSharedFile([out, skipped, changes].filter(isFile));
    for (const path of [skipped, changes].filter(isFile)) await (await openSink(path, 'a')).close();
    if (!out) return;
    this.#outlet = await openOutlet(out, store, {
      format: formatOf(out, format),
      isDurable: state !== undefined,
      overwrite,
    });
  }

  async catchUp(): Promise<void> {
    await this.#outlet?.catchUp();
  }

  async write(items: string[], counts: Counts): Promise<void> {
    await this.#outlet?.write(items, counts);
  }

  async finish(store: Store, atLimit: boolean): Promise<void> {
    const { skipped, changes } = this.#options;
    await this.#outlet?.finish();
    if (!skipped && !changes) return;
    await alone(store, async () => {
      if (skipped) await writeRows(skipped, skipRowsIn(store, atLimit));
      if (changes) await writeRows(changes, changesIn(store));
    });
  }

  async close(): Promise<void> {
    await this.#outlet?.close();
  }
}
