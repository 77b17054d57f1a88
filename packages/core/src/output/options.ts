import { Writable } from 'node:stream';
import { check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import type { Destination } from './destination.js';
import { FORMATS, type Format } from './format.js';

/** Takes each item once it is committed. The crawl waits for a promise that it returns. */
export type ItemFunction<Item = unknown> = (item: Item) => unknown;

export type Wording = (message: string) => string;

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

const { callback, expect, flag, oneOf, or } = check;

const isDestination = (value: unknown) => value instanceof Writable || (typeof value === 'string' && value !== '');
export const destinationSchema = expect<Destination>('a path or a writable stream', isDestination);

export const outputShape = {
  out: z.optional(
    expect<OutputOptions['out']>(
      'a path, a writable stream or a function',
      (value) => isDestination(value) || typeof value === 'function',
    ),
  ),
  format: z.optional(oneOf(FORMATS)),
  overwrite: or(flag, false),
  skipped: z.optional(destinationSchema),
  changes: z.optional(destinationSchema),
  wording: z.optional(callback<Wording>()),
};
