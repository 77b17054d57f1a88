import type Libsql from 'libsql';
import { type Connection, type Database, StoreError, type Value } from './database.js';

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
    all: async <Row>(sql: string, ...values: Value[]) => this.#prepare(sql).raw().all(values) as Row[],
    run: async (sql, ...values) => this.#prepare(sql).run(values).changes,
  };

  #prepare(sql: string): Libsql.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // SQLite would number `$2` by where it first stands; `?2` is always the second value.
      statement = this.#db.prepare(sql.replaceAll('$', '?'));
      this.#statements.set(sql, statement);
    }
    return statement;
  }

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
      this.#db.close();
    });
  }
}
