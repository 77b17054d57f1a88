import type { StateOptions } from '@mannerly/fetcher';
import type { Counts, Store } from '@mannerly/scheduler';
import { readAlone } from '../state/open.js';
import { isFile, openSink } from './destination.js';
import { formatOf, writeRows } from './format.js';
import { changesIn, skipRowsIn } from './listings.js';
import type { OutputOptions } from './options.js';
import { type Outlet, openOutlet } from './outlet.js';
import { refuseSharedFile, refuseStateAsOutput } from './ownership.js';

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
