import { statSync } from 'node:fs';
import type { StateOptions } from '@mannerly/fetcher';
import type { Counts, Store } from '@mannerly/scheduler';
import { readAlone } from '../state/open.js';
import { cannotWrite, type Destination, isFile, openSink, type TextSink, writeWhole } from './destination.js';
import { type Encoder, encodeAll, encoderFor, type Format } from './format.js';
import { itemsIn } from './listings.js';
import type { ItemFunction } from './options.js';
import { knownHeads, refuseForeignFile, rememberHead } from './ownership.js';

/** Where a run's items go. */
export interface Outlet {
  /** Brings the output in line with what earlier runs have stored. */
  catchUp(): Promise<void>;
  /** `counts` are as of the commit that held the items. */
  write(items: string[], counts: Counts): Promise<void>;
  finish(): Promise<void>;
  close(): Promise<void>;
}

interface OutletOptions extends StateOptions {
  format: Format;
  overwrite?: boolean;
}

const inodeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;

/** A file is a view of the store: appended to while that keeps it right, and otherwise written anew. */
class FileOutlet implements Outlet {
  readonly #path: string;
  readonly #store: Store;
  readonly #encoder: Encoder;
  readonly #where: StateOptions;
  #sink: TextSink | undefined;
  #inode: number | undefined;
  #isEmpty = true;
  /** Appending would leave the file wrong, so it is written whole when the run ends. */
  #isBehind = false;

  constructor(path: string, store: Store, encoder: Encoder, where: StateOptions) {
    this.#path = path;
    this.#store = store;
    this.#encoder = encoder;
    this.#where = where;
  }

  async catchUp(): Promise<void> {
    const { lastKept, revising } = await this.#store.counts();
    // A worker sees only its own share of the rows as they come.
    this.#isBehind = revising || this.#store.crew !== undefined;
    if (lastKept > 0 && !this.#isBehind) await this.#rewrite();
    this.#sink = await openSink(this.#path, lastKept > 0 || this.#isBehind ? 'a' : 'w');
    this.#inode = inodeOf(this.#path);
  }

  async write(items: string[]): Promise<void> {
    if (!this.#isBehind) await this.#sink?.write(await this.#remembered(this.#encoder.encode(items)));
  }

  async finish(): Promise<void> {
    // An export or an editor may have put another file in its place, which lacks the rows since.
    const isReplaced = this.#where.state && inodeOf(this.#path) !== this.#inode;
    await this.close();
    await this.#store.crew?.adoptUndelivered();
    if (this.#isBehind || isReplaced || this.#encoder.isOutgrown) await this.#rewrite();
  }

  async close(): Promise<void> {
    await this.#sink?.close();
    this.#sink = undefined;
  }

  #rewrite(): Promise<void> {
    this.#isEmpty = true;
    return readAlone(this.#store, this.#where, (still) => writeWhole(this.#path, this.#wholeText(still)));
  }

  async *#wholeText(still: Store): AsyncIterable<string> {
    for await (const text of encodeAll(this.#encoder, itemsIn(still))) yield this.#remembered(text);
  }

  /** Tells the state how the file begins, before any of it is written. */
  async #remembered(text: string): Promise<string> {
    if (this.#isEmpty && this.#where.state) await rememberHead(this.#store.notes, text);
    this.#isEmpty = false;
    return text;
  }
}

/** A stream or a function cannot be rewritten, so it gets each item at least once, and the state notes how far. */
function atLeastOnceOutlet(
  store: Store,
  isDurable: boolean,
  deliver: (items: string[]) => Promise<void>,
  close: Outlet['close'],
): Outlet {
  async function deliverKept(after?: number, last?: number): Promise<void> {
    for await (const items of itemsIn(store, after, last)()) if (items.length > 0) await deliver(items);
  }

  const { crew, notes } = store;
  return {
    async catchUp() {
      const { lastKept } = await store.counts();
      if (lastKept === 0 || crew) return;
      await deliverKept(await notes.get<number>('delivered'));
      await notes.put('delivered', lastKept);
    },
    async write(items, { lastKept }) {
      await deliver(items);
      if (isDurable && !crew) await notes.put('delivered', lastKept);
    },
    async finish() {
      for (const range of (await crew?.adoptUndelivered()) ?? []) await deliverKept(...range);
      await close();
    },
    close,
  };
}

export async function openOutlet(
  out: Destination | ItemFunction,
  store: Store,
  options: OutletOptions,
): Promise<Outlet> {
  const { format, state, overwrite } = options;
  const isDurable = state !== undefined;
  const idle = async () => {};
  if (typeof out === 'function') {
    const deliver = async (items: string[]) => {
      for (const item of items) await out(JSON.parse(item));
    };
    return atLeastOnceOutlet(store, isDurable, (items) => deliver(items).catch(cannotWrite(out)), idle);
  }

  const encoder = await encoderFor(format);
  if (isFile(out)) {
    if (isDurable && !overwrite) await refuseForeignFile(out, await knownHeads(store.notes));
    return new FileOutlet(out, store, encoder, options);
  }
  // A stream cannot be rewritten, so a table waits until all its columns are known.
  if (format === 'csv') {
    return {
      catchUp: idle,
      write: idle,
      finish: () => readAlone(store, options, (still) => writeWhole(out, encodeAll(encoder, itemsIn(still)))),
      close: idle,
    };
  }
  const sink = await openSink(out, 'a');
  return atLeastOnceOutlet(store, isDurable, (items) => sink.write(encoder.encode(items)), sink.close);
}
