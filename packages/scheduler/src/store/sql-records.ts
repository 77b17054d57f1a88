import type { HostRecords } from '../records.js';
import type { Database } from './database.js';
import { inPieces, LIST, ROWS_PER_READ } from './sql.js';
import type { Notes } from './store.js';

const GET = 'SELECT json FROM records WHERE kind = $1 AND key = $2';
const PUT = 'INSERT INTO records VALUES ($1, $2, $3) ON CONFLICT (kind, key) DO UPDATE SET json = excluded.json';
const ADD_ROOTS = `INSERT INTO records SELECT 'root', value, '' FROM ${LIST} AS roots WHERE true ON CONFLICT DO NOTHING`;
const ROOTS = `SELECT key FROM records WHERE kind = 'root' AND key > $1 ORDER BY key LIMIT ${ROWS_PER_READ}`;

export function sqlRecords(database: Database): { records: HostRecords; notes: Notes } {
  async function get(kind: string, key: string) {
    const [row] = await database.use((db) => db.all<[string]>(GET, kind, key));
    return row && JSON.parse(row[0]);
  }

  async function put(kind: string, key: string, value: unknown): Promise<void> {
    const json = JSON.stringify(value);
    await database.use((db) => db.run(PUT, kind, key, json));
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
