import { type Connection, StoreError, type Value } from './database.js';
import { type Entry, State } from './ledger.js';
import { among, BATCH, integer, LIST, upserter } from './sql.js';
import type { FrontierRequest } from './store.js';

export const REQUEST_COLUMNS = 'key, host, depth, priority, attempts, lapses, detail, note';
export type RequestRow = [
  key: string,
  host: string,
  depth: number,
  priority: number,
  attempts: number,
  lapses: number,
  detail: string,
  note: string | null,
];

export function toRequest(row: readonly [...RequestRow, ...Value[]]): FrontierRequest {
  const [key, host, depth, priority, attempts, lapses, detail, note] = row;
  const request = { key, url: key, host, depth, priority, attempts, ...JSON.parse(detail) };
  if (lapses > 0) request.lapses = lapses;
  if (note) request.note = JSON.parse(note);
  return request;
}

const READ = `SELECT key, state, label, depth, place FROM requests WHERE key IN ${LIST}`;

export async function readEntries(db: Connection, keys: string[]): Promise<Map<string, Entry>> {
  // libsql aborts the process when it reads such a text back.
  if (!keys.every((key) => key.isWellFormed())) throw new StoreError('A key holds half of a surrogate pair.');
  const rows = await db.all<[string, State, string | null, number, number]>(READ, JSON.stringify(keys));
  return new Map(
    rows.map(([key, state, label, depth, place]) => [key, { state, label, depth, place, request: undefined }]),
  );
}

const upsert = upserter('requests', [
  'key',
  'state',
  'label',
  'depth',
  'place',
  'host',
  'priority',
  'attempts',
  'site',
  'detail',
  'note',
]);

function toRow(key: string, { state, label, depth, place }: Entry, request: FrontierRequest): Value[] {
  const { key: _key, url, host, depth: _depth, priority = 0, attempts = 0, lapses: _lapses, note, ...rest } = request;
  const detail = JSON.stringify(url === key ? rest : { url, ...rest });
  const site = rest.sitemap?.site ?? null;
  return [key, state, label, depth, place, host, priority, attempts, site, detail, note ? JSON.stringify(note) : null];
}

/** A page with nothing to note is never asked for again. Less its detail, its row does not grow and stays in place. */
const WRITE_STATE = `
  UPDATE requests SET state = ${integer(1)}, label = value->>2, depth = ${integer(3)},
    detail = CASE WHEN ${integer(1)} = ${State.fetched} AND note IS NULL THEN '{}' ELSE detail END
  FROM ${BATCH} WHERE requests.key = value->>0`;

export function writeEntries(db: Connection, entries: Map<string, Entry>): void {
  const whole: Value[][] = [];
  const states: Value[][] = [];
  for (const [key, entry] of entries) {
    if (entry.request) whole.push(toRow(key, entry, entry.request));
    else states.push([key, entry.state, entry.label, entry.depth]);
  }
  upsert(db, whole);
  if (states.length > 0) db.write(WRITE_STATE, JSON.stringify(states));
}

const FIRST_IN_LINE = `
  SELECT id FROM requests WHERE host = hosts.name AND state = ${State.queued} ORDER BY priority DESC, place LIMIT $3`;
const NEXT = `
  SELECT ${REQUEST_COLUMNS}, requests.id FROM hosts JOIN requests ON requests.id ${among(FIRST_IN_LINE)}
  WHERE hosts.name IN ${LIST} AND hosts.owner = $2
  ORDER BY priority DESC, place LIMIT $4`;

const SET_STATE = `UPDATE requests SET state = $2 WHERE id IN (SELECT CAST(value AS BIGINT) FROM ${LIST} AS ids)`;

/** Each row's last column is its id. */
function moveRows(db: Connection, rows: Value[][], state: State): void {
  if (rows.length > 0) db.write(SET_STATE, JSON.stringify(rows.map((row) => row.at(-1))), state);
}

export async function takeRequests(
  db: Connection,
  token: string,
  hosts: string[],
  most: { each: number; inAll: number },
): Promise<FrontierRequest[]> {
  const rows = await db.all<[...RequestRow, number]>(NEXT, JSON.stringify(hosts), token, most.each, most.inAll);
  moveRows(db, rows, State.taken);
  return rows.map(toRequest);
}

const OPEN_SITEMAP = `site IS NOT NULL AND state <= ${State.held}`;

export const SITES_WITH_SITEMAPS = `SELECT DISTINCT site FROM requests WHERE ${OPEN_SITEMAP}`;

/** Sorting by state puts a sitemap that is under way first, and then none is due for its site. */
const NEXT_SITEMAPS = `
  SELECT (SELECT id FROM requests WHERE site = value AND ${OPEN_SITEMAP} ORDER BY state, place LIMIT 1)
  FROM ${LIST} AS sites WHERE NOT EXISTS (SELECT 1 FROM hosts WHERE name = value)`;
const DUE_SITEMAPS = `SELECT host, id FROM requests WHERE state = ${State.held} AND id ${among(NEXT_SITEMAPS)}`;

/** Queues the next sitemap of each of these sites that has no other work. Returns the host of each. */
export async function promoteSitemaps(db: Connection, sites: string[]): Promise<string[]> {
  const rows = await db.all<[string, number]>(DUE_SITEMAPS, JSON.stringify(sites));
  moveRows(db, rows, State.queued);
  return rows.map(([host]) => host);
}
