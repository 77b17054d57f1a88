import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type Libsql from 'libsql';
import type { Connection, Database } from './database.js';
import { Serial } from './serial.js';
import { type Dialect, inDialect } from './sql.js';

const SQLITE: Dialect = {
  batch: 'json_each($1)',
  list: '(SELECT value FROM json_each($1))',
  id: 'INTEGER PRIMARY KEY',
  among: (select) => `IN (${select})`,
};

/** Loaded at first use, and by `require`, which spares Node a scan for its exports. */
function connect(path: string): Libsql.Database {
  const Database: typeof Libsql = createRequire(import.meta.url)('libsql');
  return new Database(path);
}

/** Runs a script on a connection of its own. What it leaves open, such as a lock, lasts until the result is called. */
export function runScript(path: string, script: string): () => void {
  const db = connect(path);
  try {
    db.exec(inDialect(script, SQLITE));
    return () => db.close();
  } catch (error) {
    db.close();
    throw error;
  }
}

/**
 * The one place that touches libsql, which aborts the process on any value that `Value` does not allow.
 * Its `close` frees no file or lock until every statement is collected, so the file is attached as `file` instead.
 */
export class Sqlite implements Database {
  /** Called once the file is closed. */
  onClose: (() => void) | undefined;
  readonly #db: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  readonly #serial = new Serial();

  static open(path: string): Sqlite {
    const db = connect(':memory:');
    db.exec('PRAGMA busy_timeout = 5000');
    db.prepare('ATTACH ? AS file').run([resolve(path)]);
    db.exec('PRAGMA file.cache_size = -16000');
    return new Sqlite(db);
  }

  private constructor(db: Libsql.Database) {
    this.#db = db;
  }

  get version(): number {
    return (this.#db.prepare('PRAGMA file.user_version').raw().all()[0] as [number])[0];
  }

  readonly #connection: Connection = {
    all: async (sql, ...values) => {
      const [json] = this.#prepared(sql, this.#asOneValue).get(values) as [string];
      return JSON.parse(json);
    },
    run: async (sql, ...values) => this.#prepared(sql, this.#asItIs).run(values).changes,
    write: (sql, ...values) => void this.#prepared(sql, this.#asItIs).run(values),
  };

  #prepared(sql: string, prepare: (sql: string) => Libsql.Statement): Libsql.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // SQLite would number `$2` by where it first stands; `?2` is always the second value.
      statement = prepare(inDialect(sql, SQLITE).replaceAll('$', '?'));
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

  exec(script: string): void {
    this.#db.exec(script);
  }

  use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.#serial.run(() => work(this.#connection));
  }

  transaction<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.use(async (connection) => {
      connection.write('BEGIN');
      try {
        const result = await work(connection);
        connection.write('COMMIT');
        return result;
      } catch (error) {
        if (this.#db.inTransaction) this.#db.exec('ROLLBACK');
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.#serial.close(async () => {
      this.#statements.clear();
      try {
        this.#db.exec(`${this.#db.inTransaction ? 'ROLLBACK;' : ''} DETACH file`);
      } finally {
        this.#db.close();
        this.onClose?.();
      }
    });
  }
}
