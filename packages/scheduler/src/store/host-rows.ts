import { registrableDomain } from '../host-name.js';
import type { Connection } from './database.js';
import { State, type Totals } from './ledger.js';
import { BATCH, column, LIST } from './sql.js';

// A host has a row for just as long as it has work or an owner.

const ADD = `INSERT INTO hosts (name, domain) SELECT value->>0, value->>1 FROM ${BATCH} WHERE true ON CONFLICT DO NOTHING`;
const OWNED = `SELECT name FROM hosts WHERE name IN ${LIST} AND owner = $2`;
const SET_OWNER = `UPDATE hosts SET owner = $2 WHERE name IN ${LIST}`;
const DROP_DRAINED = `
  DELETE FROM hosts WHERE name IN ${LIST}
  AND NOT EXISTS (SELECT 1 FROM requests WHERE host = hosts.name AND state = ${State.queued})`;
const RETURN_TAKEN = `
  UPDATE requests SET state = ${State.queued}, lapses = lapses + $2 WHERE state = ${State.taken} AND host IN ${LIST}`;

export function addHosts(db: Connection, names: string[]): void {
  if (names.length > 0) db.write(ADD, JSON.stringify(names.map((name) => [name, registrableDomain(name)])));
}

export function ownedAmong(db: Connection, token: string, names: string[]): Promise<string[]> {
  return column(db, OWNED, JSON.stringify(names), token);
}

export function assignHosts(db: Connection, totals: Totals, token: string, names: string[]): void {
  if (names.length > 0) db.write(SET_OWNER, JSON.stringify(names), token);
  totals.claimed += names.length;
}

/** Their requests that were out go back to the line. If the owner did not give them up, each notes a lapse. */
export async function freeHosts(db: Connection, totals: Totals, names: string[], lapsed: boolean): Promise<void> {
  const list = JSON.stringify(names);
  const returned = await db.run(RETURN_TAKEN, list, Number(lapsed));
  totals.taken -= returned;
  totals.queued += returned;
  totals.claimed -= names.length;
  db.write(DROP_DRAINED, list);
  db.write(SET_OWNER, list, null);
}
