import type { HostRecords } from '../records.js';
import { batcher } from './batcher.js';
import type { Database } from './database.js';
import { BATCH, inPieces, LIST, ROWS_PER_READ } from './sql.js';
import type { Notes } from './store.js';

const GET = `SELECT kind, records.key, records.json FROM ${BATCH} JOIN records ON kind = value->>0 AND records.key = value->>1`;
const PUT = `
  INSERT INTO records SELECT value->>0, value->>1, value->>2 FROM ${BATCH} WHERE true
  ON CONFLICT (kind, key) DO UPDATE SET json = excluded.json`;
const ADD_ROOTS = `INSERT INTO records SELECT 'root', value, '' FROM ${LIST} AS roots WHERE true ON CONFLICT DO NOTHING`;
const ROOTS = `SELECT key FROM records WHERE kind = 'root' AND key > $1 ORDER BY key LIMIT ${ROWS_PER_READ}`;

/** With JSON it is a write, and without it a read. */
type Call = [kind: string, key: string, json?: string];

const nameOf = ([kind, key]: Call) => `${kind} ${key}`;

export function sqlRecords(database: Database): { records: HostRecords; notes: Notes } {
  const exchange = batcher(database, async (db, calls: Call[]) => {
    const lastWrites = new Map(calls.filter((call) => call[2] !== undefined).map((call) => [nameOf(call), call]));
    const reads = calls.filter((call) => call[2] === undefined);
    if (lastWrites.size > 0) db.write(PUT, JSON.stringify([...lastWrites.values()]));
    const rows = reads.length > 0 ? await db.all<[string, string, string]>(GET, JSON.stringify(reads)) : [];
    return new Map(rows.map((row) => [nameOf(row), row[2]]));
  });

  async function get(kind: string, key: string) {
    const json = (await exchange([kind, key])).get(nameOf([kind, key]));
    return json && JSON.parse(json);
  }

  async function put(kind: string, key: string, value: unknown): Promise<void> {
    await exchange([kind, key, JSON.stringify(value)]);
  }

  const notes: Notes = {
    get: (name) => get('note', name),
    put: (name, value) => put('note', name, value),
    async addRoots(roots) {
      await database.use((db) => db.run(ADD_ROOTS, JSON.stringify(roots)));
    },
    async *roots() {
      for await (const rows of inPieces<[string]>(database, ROOTS, [], '')) yield rows.flat();
    },
  };
  return { records: { get, put }, notes };
}
