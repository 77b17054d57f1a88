export type Value = string | number | null;

/** Statements run in the order of the calls, awaited or not. They name their parameters `$1`, `$2` and so on. */
export interface Connection {
  /** Each row as an array of its columns. */
  all<Row extends Value[]>(sql: string, ...values: Value[]): Promise<Row[]>;
  /** Resolves to the number of rows changed. */
  run(sql: string, ...values: Value[]): Promise<number>;
  /** Costs no round trip of its own. If it fails, at once or later, so does the work that it is part of. */
  write(sql: string, ...values: Value[]): void;
}

/** A database with the schema in place. Work is done in the order in which it is handed in. */
export interface Database {
  /** Runs one statement's worth of work. */
  use<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  transaction<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** The state could not be opened, read or written. The message names the cause. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}
