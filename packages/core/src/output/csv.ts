import { stringify } from 'csv-stringify/sync';
import type { Encoder, RowSource } from './format.js';

type Fields = Record<string, unknown>;

/** Spreadsheets run a cell that starts so, some even after spaces, and take a leading `'` to mean text. */
const FORMULA = /^(?:[\t\r]|\s*[=+@＝＋－＠-])/;
const NUMBER = /^[+-]?\d+(?:[.,]\d+)?$/;
/** No cell needs these, and a terminal would act on them. */
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

function cellOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(CONTROLS, '\ufffd');
  return typeof value === 'string' && FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

function fieldsOf(json: string): Fields {
  return json.startsWith('{') ? JSON.parse(json) : { value: JSON.parse(json) };
}

/** A column that turns up late goes on the right, so that earlier rows stay aligned until the file is rewritten. */
export class CsvEncoder implements Encoder {
  readonly #columns = new Set<string>();
  #columnsInHeader: number | undefined;

  get isOutgrown(): boolean {
    return this.#columns.size > (this.#columnsInHeader ?? Infinity);
  }

  async prepare(rows: RowSource): Promise<void> {
    this.#columns.clear();
    this.#columnsInHeader = undefined;
    for await (const batch of rows()) this.#learn(batch.map(fieldsOf));
  }

  encode(rows: string[]): string {
    const records = rows.map(fieldsOf);
    this.#learn(records);
    const columns = [...this.#columns];
    const table = records.map((record) => columns.map((name) => (Object.hasOwn(record, name) ? record[name] : null)));
    if (this.#columnsInHeader === undefined) table.unshift(columns);
    this.#columnsInHeader ??= columns.length;
    // A semicolon or tab is quoted too, or a spreadsheet that splits there could start a formula with the rest.
    const options = { quoted_match: /[;\t\r]/, quoted_empty: columns.length === 1 || undefined };
    return stringify(
      table.map((row) => row.map(cellOf)),
      options,
    );
  }

  #learn(records: Fields[]): void {
    for (const record of records) for (const name in record) this.#columns.add(name);
  }
}
