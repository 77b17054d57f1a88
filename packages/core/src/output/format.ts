import { extname } from 'node:path';
import { type Destination, writeWhole } from './destination.js';

export const FORMATS = ['jsonl', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

/** Rows as JSON, in batches. It is called once for each pass over them. */
export type RowSource = () => AsyncIterable<string[]>;

/** Turns rows, given as JSON, into the text of a file. */
export interface Encoder {
  /** Whether the text so far must be written anew to be right. */
  readonly isOutgrown: boolean;
  /** Starts over, for a file that is to hold these rows. */
  prepare(rows: RowSource): Promise<void>;
  encode(rows: string[]): string;
}

export function formatOf(destination: unknown, stated: Format | undefined): Format {
  return stated ?? (typeof destination === 'string' && extname(destination).toLowerCase() === '.csv' ? 'csv' : 'jsonl');
}

const jsonLines: Encoder = {
  isOutgrown: false,
  async prepare() {},
  // JSON escapes the C0 controls but not these, and a terminal acts on them too.
  encode: (rows) =>
    `${rows.join('\n')}\n`.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`),
};

export async function encoderFor(format: Format): Promise<Encoder> {
  return format === 'csv' ? new (await import('./csv.js')).CsvEncoder() : jsonLines;
}

export async function* encodeAll(encoder: Encoder, rows: RowSource): AsyncGenerator<string, void> {
  await encoder.prepare(rows);
  for await (const batch of rows()) if (batch.length > 0) yield encoder.encode(batch);
}

export async function writeRows(destination: Destination, rows: RowSource, format?: Format): Promise<void> {
  await writeWhole(destination, encodeAll(await encoderFor(formatOf(destination, format)), rows));
}
