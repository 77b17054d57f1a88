import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MIGRATIONS } from './schema.js';
import { SqlStore } from './sql-store.js';
import { runScript, Sqlite } from './sqlite.js';
import type { Store, StoreLimits } from './store.js';

/** A store on a file that is unlinked once open: memory stays flat, and not even a kill leaves anything behind. */
export async function openTemporaryStore(limits: StoreLimits): Promise<Store> {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-'));
  const path = join(folder, 'crawl.db');
  runScript(path, `PRAGMA synchronous = off; BEGIN; ${MIGRATIONS.join(';')}; COMMIT`)();
  const database = Sqlite.open(path);
  database.exec(
    'PRAGMA file.locking_mode = exclusive; PRAGMA file.journal_mode = memory; PRAGMA file.synchronous = off',
  );
  const remove = () => rmSync(folder, { recursive: true });
  // Windows cannot unlink an open file.
  if (process.platform === 'win32') database.onClose = remove;
  else remove();
  return new SqlStore(database, limits);
}
