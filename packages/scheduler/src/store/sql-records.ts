import type { HostRecords } from '../records.js';
import type { Database } from './database.js';

const GET = 'SELECT json FROM records WHERE kind = $1 AND key = $2';
const PUT = 'INSERT INTO records VALUES ($1, $2, $3) ON CONFLICT (kind, key) DO UPDATE SET json = excluded.json';

export function sqlRecords(database: Database): HostRecords {
  return {
    async get(kind, key) {
      const [row] = await database.use((db) => db.all<[string]>(GET, kind, key));
      return row && JSON.parse(row[0]);
    },
    async put(kind, key, value) {
      const json = JSON.stringify(value);
      await database.use((db) => db.run(PUT, kind, key, json));
    },
  };
}
