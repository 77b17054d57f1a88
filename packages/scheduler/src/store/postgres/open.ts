import { StoreError } from '../database.js';
import { MIGRATIONS, refuseNewer } from '../schema.js';
import { inDialect } from '../sql.js';
import type { StateAccess, Store, StoreLimits } from '../store.js';
import { POSTGRES, Postgres } from './driver.js';
import { FleetStore } from './fleet-store.js';
import { Member } from './member.js';

/** What a fleet adds to each step of `MIGRATIONS`. */
const FLEET_MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE version (version INTEGER NOT NULL);
  INSERT INTO version VALUES (0);
  CREATE TABLE workers (
    token TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    crawls BOOLEAN NOT NULL,
    joined TIMESTAMPTZ NOT NULL DEFAULT now(),
    expires TIMESTAMPTZ NOT NULL
  );
  CREATE TABLE paces (host TEXT PRIMARY KEY, owner TEXT, wanted_by TEXT, json TEXT, saved_at TIMESTAMPTZ);
  CREATE INDEX wanted ON paces (owner) WHERE wanted_by IS NOT NULL;
  CREATE INDEX owned ON hosts (owner) WHERE owner IS NOT NULL;
  CREATE INDEX owned_domains ON hosts (domain) WHERE owner IS NOT NULL;`,
];

export interface FleetAccess extends StateAccess {
  /** Letters, digits, `_` and `-`. */
  name: string;
  leaseMs: number;
}

/** Makes or updates the crawl's schema. Workers that start together take turns. */
function migrate(database: Postgres, schema: string, mayCreate: boolean): Promise<void> {
  return database.transaction(async () => {
    const tables = `FROM pg_tables WHERE schemaname = '${schema}'`;
    await database.script(`SELECT pg_advisory_xact_lock(hashtext('${schema}'), 0)`);
    const count = await database.script(`SELECT COUNT(*) ${tables}`);
    if (count === 0 && !mayCreate) throw new StoreError('it holds no crawl of that name');
    const isOurs =
      count === 0 || (await database.script(`SELECT COUNT(*) ${tables} AND tablename IN ('version', 'paces')`)) === 2;
    if (!isOurs) throw new StoreError(`the schema ${schema} is not a state of mannerly, and was left untouched`);

    const version = count === 0 ? 0 : Number(await database.script('SELECT version FROM version'));
    refuseNewer(version);
    if (version === MIGRATIONS.length) return;
    const steps = MIGRATIONS.map(
      (step, index) => `${inDialect(step, POSTGRES)}; ${FLEET_MIGRATIONS[index] ?? ''};`,
    ).slice(version);
    // Even IF NOT EXISTS needs the right to create schemas, which a role that was given one may lack.
    const exists = await database.script(`SELECT 1 FROM pg_namespace WHERE nspname = '${schema}'`);
    const creation = exists ? '' : `CREATE SCHEMA "${schema}";`;
    await database.script(`${creation} ${steps.join('')} UPDATE version SET version = ${MIGRATIONS.length}`);
  });
}

/** A new connection would see another snapshot, so a reader does not reconnect. */
async function holdSnapshot(database: Postgres): Promise<void> {
  await database.use(() => database.script('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY'));
  database.loseHope();
}

/** Opens the crawl of this name, which has a schema of its own. */
export async function openPostgres(
  url: string,
  { access, name, leaseMs, ...limits }: FleetAccess & StoreLimits,
): Promise<Store> {
  if (!/^[\w-]{1,54}$/.test(name)) throw new StoreError('a name has up to 54 letters, digits, _ and -');
  const schema = `mannerly_${name}`;
  // A worker that is frozen within a transaction must not keep the others waiting for its lock.
  const idleLimitMs = access === 'read' ? 0 : Math.ceil(leaseMs / 3);
  const setUp = `SET search_path = "${schema}"; SET idle_in_transaction_session_timeout = ${idleLimitMs}`;
  const frontier = new Postgres(url, setUp);
  const side = access === 'read' ? frontier : new Postgres(url, setUp);
  const member = access === 'read' ? undefined : new Member(side, { leaseMs, crawls: access !== 'records' });
  const store = new FleetStore(frontier, side, member, limits);
  try {
    await migrate(frontier, schema, access === 'create' || access === 'records');
    await member?.start();
    if (access === 'records') await frontier.close();
    else if (member) await store.revive();
    else await holdSnapshot(frontier);
    return store;
  } catch (error) {
    await Promise.all([member?.token && member.leave().catch(() => {}), frontier.close()]);
    await side.close();
    throw error;
  }
}
