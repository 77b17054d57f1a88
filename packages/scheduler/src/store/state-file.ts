import { closeSync, existsSync, fchmodSync, fstatSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { StoreError } from './database.js';
import { MIGRATIONS } from './schema.js';
import { SqlStore } from './sql-store.js';
import { Sqlite } from './sqlite.js';
import type { Store, StoreLimits } from './store.js';

/** "mnly", in the place that SQLite's file header keeps for it. */
const APPLICATION_ID = 0x6d6e6c79;
const HEADER = { bytes: 100, magic: 'SQLite format 3\0', versionAt: 60, applicationAt: 68 };
const OWNER_ONLY = 0o600;

/** The inode of each state that this process has opened, by its real path. */
const openedHere = new Map<string, number>();

/**
 * Closing any descriptor of a file drops the whole process's locks on it, so such a file is not opened to be checked.
 * A closed connection lives until its statements are collected, and only its shared memory tells that it still does.
 */
function mayBeLockedHere(name: string): boolean {
  if (!existsSync(name)) return false;
  const path = realpathSync(name);
  return openedHere.get(path) === statSync(path).ino && existsSync(`${path}-shm`);
}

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

function refuseNewer(version: number): void {
  if (version > MIGRATIONS.length) throw new StoreError('a newer version of mannerly wrote it; it was left untouched');
}

/**
 * The lock is on a side file, since on the state itself it would shut out readers too.
 * The system lifts it when the process dies, however that happens.
 */
async function lock(path: string): Promise<() => void> {
  if (!existsSync(`${path}.lock`)) closeSync(openSync(`${path}.lock`, 'a', OWNER_ONLY));
  const side = await Sqlite.open(`${path}.lock`);
  try {
    side.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = off; BEGIN EXCLUSIVE');
  } catch (cause) {
    await side.close();
    if (!/locked|busy/.test((cause as Error).message)) throw cause;
    throw new StoreError('another crawl is using it', { cause });
  }
  return () => {
    side.exec('ROLLBACK');
    side.close();
  };
}

async function versionOf(database: Sqlite): Promise<number> {
  const [row] = await database.use((db) => db.all<[number]>('SELECT user_version FROM pragma_user_version'));
  return row?.[0] ?? 0;
}

async function migrate(database: Sqlite): Promise<void> {
  const version = await versionOf(database);
  refuseNewer(version);
  if (version === MIGRATIONS.length) return;
  await database.transaction(async () =>
    database.exec(`
      ${MIGRATIONS.slice(version).join(';')};
      PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`),
  );
  // The header is read from the file itself, so the new version must not stay in the log.
  database.exec('PRAGMA wal_checkpoint');
}

async function connect(name: string, mayCreate: boolean, cleanUps: (() => void)[]) {
  if (!mayCreate && !existsSync(name)) throw new StoreError('there is no such file');
  if (!mayBeLockedHere(name)) checkHeader(name, mayCreate);
  const path = realpathSync(name);
  openedHere.set(path, statSync(path).ino);
  const database = await Sqlite.open(path);
  database.onClose = () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) cleanUp();
  };
  return { path, database };
}

export interface StateAccess {
  /** `create` and `write` are for one process at a time. `read` works beside a running crawl, on one snapshot. */
  access: 'create' | 'write' | 'read';
}

/** Opens a state on disk. A commit survives a kill; a power cut can undo the last ones, but never half of one. */
export async function openStateFile(name: string, { access, ...limits }: StateAccess & StoreLimits): Promise<Store> {
  const cleanUps: (() => void)[] = [];
  let opened: Sqlite | undefined;
  try {
    const { path, database } = await connect(name, access === 'create', cleanUps);
    const store = new SqlStore(database, limits);
    opened = database;
    database.exec('PRAGMA busy_timeout = 5000; PRAGMA cache_size = -16000');
    if (access === 'read' && (await versionOf(database)) === MIGRATIONS.length) {
      database.exec('BEGIN');
      cleanUps.push(() => database.exec('ROLLBACK'));
      return store;
    }
    cleanUps.push(await lock(path));
    await migrate(database);
    database.exec('PRAGMA journal_mode = wal; PRAGMA synchronous = normal; PRAGMA wal_autocheckpoint = 8000');
    cleanUps.push(() => foldLog(database));
    if (access !== 'read') await store.recover();
    return store;
  } catch (cause) {
    await opened?.close();
    throw new StoreError((cause as Error).message, { cause });
  }
}

/** Leaves the state as one file that can be copied. A reader or a full disk can prevent that, and nothing is lost then. */
function foldLog(database: Sqlite): void {
  try {
    database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(truncate)');
  } catch {}
}
