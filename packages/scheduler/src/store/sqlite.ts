import type Libsql from 'libsql';
import { type Connection, type Database, StoreError } from './database.js';

/** The one place that touches libsql, which aborts the process on any value that `Value` does not allow. */
export class Sqlite implements Database {
  readonly #db: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  #lastWork: Promise<unknown> = Promise.resolve();

  static async open(path: string): Promise<Sqlite> {
    const { default: Libsql } = await import('libsql');
    return new Sqlite(new Libsql(path));
  }

  private constructor(db: Libsql.Database) {
    this.#db = db;
  }

  readonly #connection: Connection = {
    all: async (sql, ...values) => {
      const [json] = this.#prepared(sql, this.#asOneValue).get(values) as [string];
      return JSON.parse(json);
    },
    run: async (sql, ...values) => this.#prepared(sql, this.#asItIs).run(values).changes,
  };

  #prepared(sql: string, prepare: (sql: string) => Libsql.Statement): Libsql.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // SQLite would number `$2` by where it first stands; `?2` is always the second value.
      statement = prepare(sql.replaceAll('$', '?'));
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  readonly #asItIs = (sql: string) => this.#db.prepare(sql);

  /** Rows cross from libsql far faster as one JSON text, and each use of its cursor holds a kilobyte for long after. */
  readonly #asOneValue = (select: string) => {
    const names = this.#asItIs(select)
      .columns()
      .map((_column, index) => `c${index}`);
    return this.#asItIs(
      `WITH found (${names}) AS (${select}) SELECT json_group_array(json_array(${names})) FROM found`,
    ).raw();
  };

  /** Called last before the database closes. */
  onClose: (() => void) | undefined;

  exec(script: string): void {
    this.#db.exec(script);
  }

  use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const result = this.#lastWork.then(() => work(this.#connection));
    this.#lastWork = result.catch(() => {});
    return result.catch((cause) => {
      throw cause instanceof StoreError ? cause : new StoreError(cause.message, { cause });
    });
  }

  transaction<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.use(async (connection) => {
      await connection.run('BEGIN');
      try {
        const result = await work(connection);
        await connection.run('COMMIT');
        return result;
      } catch (error) {
        if (this.#db.inTransaction) this.#db.exec('ROLLBACK');
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.use(async () => {
      // The file stays open for as long as a prepared statement lives.
      this.#statements.clear();
      try {
        this.onClose?.();
      } finally {
        this.#db.close();
      }
    });
  }
}
