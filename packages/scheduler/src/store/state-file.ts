import { closeSync, existsSync, fchmodSync, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { StoreError } from './database.js';
import { MIGRATIONS, refuseNewer } from './schema.js';
import { SqlStore } from './sql-store.js';
import { runScript, Sqlite } from './sqlite.js';
import type { StateAccess, Store, StoreLimits } from './store.js';

/** "mnly", in the place that SQLite's file header keeps for it. */
const APPLICATION_ID = 0x6d6e6c79;
const HEADER = { bytes: 100, magic: 'SQLite format 3\0', versionAt: 60, applicationAt: 68 };
const OWNER_ONLY = 0o600;

/** Closing any descriptor of a file drops the whole process's locks on it, so these are not opened to be checked. */
const openHere = new Set<{ path: string }>();

/** Reads the header itself, because SQLite may write to a file in the course of opening it. */
function checkHeader(path: string, mayCreate: boolean): void {
  const file = openSync(path, mayCreate ? 'a+' : 'r', OWNER_ONLY);
  try {
    if (mayCreate && fstatSync(file).isFile() && fstatSync(file).size === 0) {
      fchmodSync(file, OWNER_ONLY);
      return;
    }
    const header = Buffer.alloc(HEADER.bytes);
    readSync(file, header, 0, HEADER.bytes, 0);
    const isOurs =
      header.toString('latin1').startsWith(HEADER.magic) &&
      header.readUInt32BE(HEADER.applicationAt) === APPLICATION_ID;
    if (!isOurs) throw new StoreError('it is not a state of mannerly, and was left untouched');
    refuseNewer(header.readUInt32BE(HEADER.versionAt));
  } finally {
    closeSync(file);
  }
}

/**
 * The lock is on a side file, since on the state itself it would shut out readers too.
 * The system lifts it when the process dies, however that happens.
 */
function lock(path: string): () => void {
  if (!existsSync(`${path}.lock`)) closeSync(openSync(`${path}.lock`, 'a', OWNER_ONLY));
  try {
    return runScript(`${path}.lock`, 'PRAGMA busy_timeout = 0; PRAGMA journal_mode = off; BEGIN EXCLUSIVE');
  } catch (cause) {
    throw /locked|busy/.test((cause as Error).message) ? new StoreError('another crawl is using it', { cause }) : cause;
  }
}

function migrate(path: string, version: number): void {
  refuseNewer(version);
  if (version === MIGRATIONS.length) return;
  // The checkpoint puts the new version in the file itself, which is where the header is read.
  const close = runScript(
    path,
    `
    PRAGMA busy_timeout = 5000; BEGIN; ${MIGRATIONS.slice(version).join(';')};
    PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}; COMMIT; PRAGMA wal_checkpoint`,
  );
  close();
}

function connect(name: string, mayCreate: boolean, cleanUps: (() => void)[]) {
  if (!mayCreate && !existsSync(name)) throw new StoreError('there is no such file');
  const isOpenHere = existsSync(name) && [...openHere].some(({ path }) => path === realpathSync(name));
  if (!isOpenHere) checkHeader(name, mayCreate);
  const use = { path: realpathSync(name) };
  const database = Sqlite.open(use.path);
  openHere.add(use);
  database.onClose = () => {
    openHere.delete(use);
    for (const cleanUp of cleanUps) cleanUp();
  };
  return { ...use, database };
}

/** Opens a state on disk. A commit survives a kill; a power cut can undo the last ones, but never half of one. */
export async function openStateFile(name: string, { access, ...limits }: StateAccess & StoreLimits): Promise<Store> {
  const cleanUps: (() => void)[] = [];
  let opened: Sqlite | undefined;
  try {
    const { path, database } = connect(name, access === 'create' || access === 'records', cleanUps);
    const store = new SqlStore(database, limits);
    opened = database;
    if (access === 'read' && database.version === MIGRATIONS.length) {
      database.exec('BEGIN');
      return store;
    }
    cleanUps.push(lock(path));
    migrate(path, database.version);
    database.exec('PRAGMA file.journal_mode = wal; PRAGMA file.synchronous = normal; PRAGMA wal_autocheckpoint = 8000');
    if (access === 'create' || access === 'write') await store.recover();
    return store;
  } catch (cause) {
    await opened?.close();
    throw new StoreError((cause as Error).message, { cause });
  }
}
