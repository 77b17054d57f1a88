import type { Connection, Database, Value } from './database.js';
import type { Totals } from './ledger.js';
import { inPieces, ROWS_PER_READ, upserter } from './sql.js';
import type { Change, KeptPage, Result } from './store.js';

/** Rows can hold whole bodies, so they cross to and from the database by size as well as by count. */
const CHARACTERS_AT_ONCE = 4_000_000;

const upsert = upserter('pages', ['id', 'key', 'request', 'round', 'change', 'url', 'items', 'memo']);

const READ_ALL = `
  SELECT COALESCE(url, key), change, items, id FROM pages WHERE id IN (
    SELECT id FROM (
      SELECT id, SUM(size) OVER (ORDER BY id) - size AS earlier FROM (
        SELECT id, octet_length(items) AS size FROM pages WHERE id <= $1 AND id > $2 ORDER BY id LIMIT ${ROWS_PER_READ}
      ) AS sizes
    ) AS sums WHERE earlier < ${CHARACTERS_AT_ONCE}
  ) ORDER BY id LIMIT ${ROWS_PER_READ}`;

/** A page that a round did not reach has left only its URL, which is nothing to go on. */
const READ_ONE = `
  SELECT COALESCE(url, key), change, items, memo FROM pages WHERE key = $1 AND NOT (change = 'gone' AND memo IS NULL)`;

/** JSON holds no raw line break, so one separates the items. */
const split = (items: string) => (items ? items.split('\n') : []);

export function keepPages(db: Connection, results: Result[], totals: Totals): void {
  let rows: Value[][] = [];
  let size = 0;
  for (const { request, ending, kept } of results) {
    if (!kept) continue;
    const key = ending.kind === 'page' ? ending.landedOn : request.key;
    const [items, memo] = [kept.items.join('\n'), kept.memo ? JSON.stringify(kept.memo) : null];
    const [requested, url] = [request.key === key ? null : request.key, kept.url === key ? null : kept.url];
    rows.push([++totals.lastKept, key, requested, totals.round, kept.change, url, items, memo]);
    size += items.length + (memo?.length ?? 0);
    if (size < CHARACTERS_AT_ONCE) continue;
    upsert(db, rows);
    [rows, size] = [[], 0];
  }
  upsert(db, rows);
}

export async function* readPages(database: Database, after: number, last: number): AsyncIterable<KeptPage[]> {
  for await (const rows of inPieces<[string, Change, string, number]>(database, READ_ALL, [last], after)) {
    yield rows.map(([url, change, items]) => ({ url, change, items: split(items) }));
  }
}

export async function readPage(db: Connection, key: string): Promise<KeptPage | undefined> {
  const [row] = await db.all<[string, Change, string, string | null]>(READ_ONE, key);
  return row && { url: row[0], change: row[1], items: split(row[2]), memo: row[3] ? JSON.parse(row[3]) : undefined };
}

export async function countChanges(db: Connection): Promise<Record<Change, number>> {
  const counted = await db.all<[Change, number]>('SELECT change, COUNT(*) FROM pages GROUP BY change');
  return { new: 0, changed: 0, unchanged: 0, gone: 0, ...Object.fromEntries(counted) };
}
