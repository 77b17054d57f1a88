import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MIGRATIONS } from './schema.js';
import { SqlStore } from './sql-store.js';
import { Sqlite } from './sqlite.js';
import type { Store, StoreLimits } from './store.js';

/** A store on a file that is unlinked once open: memory stays flat, and not even a kill leaves anything behind. */
export async function openTemporaryStore(limits: StoreLimits): Promise<Store> {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-'));
  const database = await Sqlite.open(join(folder, 'crawl.db'));
  database.exec(`
    PRAGMA locking_mode = exclusive; PRAGMA journal_mode = memory; PRAGMA synchronous = off; PRAGMA cache_size = -16000;
    BEGIN; ${MIGRATIONS.join('')} COMMIT;`);
  // Windows cannot unlink an open file, so there it is left to the system's cleaning of its temporary folder.
  if (process.platform !== 'win32') rmSync(folder, { recursive: true });
  return new SqlStore(database, limits);
}
