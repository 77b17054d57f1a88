import type { Connection, Database, Value } from './database.js';

/** How a database spells the few things that SQLite and PostgreSQL spell differently. */
export interface Dialect {
  batch: string;
  list: string;
  id: string;
  among(select: string): string;
}

export function inDialect(sql: string, dialect: Dialect): string {
  return sql
    .replace(/<(batch|list|id)>/g, (_mark, name: 'batch' | 'list' | 'id') => dialect[name])
    .replace(/<among>(.*?)<\/among>/gs, (_mark, select) => dialect.among(select));
}

/** A batch travels as one JSON parameter, so a statement is prepared once and crosses to the database once. */
export const BATCH = '<batch>';
/** A batch of plain values, as a table with the column `value`. */
export const LIST = '<list>';
export const ID = '<id>';
/** `IN`, for a subquery that must be run for each outer row and not the other way round. */
export const among = (select: string) => `<among>${select}</among>`;
export const integer = (position: number) => `CAST(value->>${position} AS BIGINT)`;

export const ROWS_PER_READ = 500;
const ROWS_PER_INSERT = 64;

/**
 * Makes a function that inserts rows, or replaces those whose `key` is taken. Each value is a parameter, as picking
 * many columns out of JSON takes SQLite twice as long. Rows go in powers of two, so that few statements are prepared.
 */
export function upserter(table: string, columns: string[]): (db: Connection, rows: Value[][]) => void {
  const updates = columns.filter((name) => name !== 'key').map((name) => `${name} = excluded.${name}`);
  const tuple = (row: number) => `(${columns.map((_name, index) => `$${row * columns.length + index + 1}`)})`;
  const statementFor = (count: number) => `
    INSERT INTO ${table} (${columns}) VALUES ${Array.from({ length: count }, (_none, row) => tuple(row))}
    ON CONFLICT (key) DO UPDATE SET ${updates}`;
  const statements: string[] = [];
  return (db, rows) => {
    for (let from = 0, count = ROWS_PER_INSERT; from < rows.length; from += count) {
      while (from + count > rows.length) count /= 2;
      statements[count] ??= statementFor(count);
      db.write(statements[count] as string, ...([] as Value[]).concat(...rows.slice(from, from + count)));
    }
  };
}

export async function column(db: Connection, sql: string, ...values: Value[]): Promise<string[]> {
  return (await db.all<[string]>(sql, ...values)).map(([value]) => value);
}

/** Reads a sorted query in pieces. Its last column is the sort key, and its last parameter the key to start after. */
export async function* inPieces<Row extends Value[]>(
  database: Database,
  select: string,
  values: Value[],
  start: Value,
): AsyncIterable<Row[]> {
  for (let after = start; ; ) {
    const parameters: Value[] = [...values, after];
    const rows: Row[] = await database.use((db) => db.all<Row>(select, ...parameters));
    if (rows.length === 0) return;
    yield rows;
    after = rows.at(-1)?.at(-1) ?? null;
  }
}
