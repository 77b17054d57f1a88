import type { Connection, Database, Value } from './database.js';

/** A batch travels as one JSON parameter, so a statement is prepared once and crosses to the database once. */
export const BATCH = 'json_each($1)';
export const LIST = `(SELECT value FROM ${BATCH})`;
export const integer = (position: number) => `CAST(value->>${position} AS BIGINT)`;

export const ROWS_PER_READ = 500;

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
