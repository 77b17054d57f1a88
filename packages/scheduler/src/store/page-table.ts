import type { Connection, Database, Value } from './database.js';
import type { Totals } from './ledger.js';
import { BATCH, inPieces, integer, ROWS_PER_READ } from './sql.js';
import type { Change, KeptPage, Result } from './store.js';

/** Rows can hold whole bodies, so they cross to and from the database by size as well as by count. */
const CHARACTERS_AT_ONCE = 4_000_000;

const KEEP = `
  INSERT INTO pages (id, key, request, round, change, url, items, memo)
  SELECT ${integer(0)}, value->>1, value->>2, ${integer(3)}, value->>4, value->>5, value->>6, value->>7
  FROM ${BATCH} WHERE true
  ON CONFLICT (key) DO UPDATE SET
    id = excluded.id, request = excluded.request, round = excluded.round, change = excluded.change,
    url = excluded.url, items = excluded.items, memo = excluded.memo`;

const READ_ALL = `
  SELECT url, change, items, id FROM pages WHERE id IN (
    SELECT id FROM (
      SELECT id, SUM(size) OVER (ORDER BY id) - size AS earlier FROM (
        SELECT id, octet_length(items) AS size FROM pages WHERE id <= $1 AND id > $2 ORDER BY id LIMIT ${ROWS_PER_READ}
      ) AS sizes
    ) AS sums WHERE earlier < ${CHARACTERS_AT_ONCE}
  ) ORDER BY id LIMIT ${ROWS_PER_READ}`;

/** JSON holds no raw line break, so one separates the items. */
const split = (items: string) => (items ? items.split('\n') : []);

export function keepPages(db: Connection, results: Result[], totals: Totals): void {
  let rows: Value[][] = [];
  let size = 0;
  for (const { request, ending, kept } of results) {
    if (!kept) continue;
    const key = ending.kind === 'page' ? ending.landedOn : request.key;
    const [items, memo] = [kept.items.join('\n'), kept.memo ? JSON.stringify(kept.memo) : null];
    // libsql aborts the process when it reads half of a surrogate pair back.
    const url = kept.url.toWellFormed();
    rows.push([++totals.lastKept, key, request.key, totals.round, kept.change, url, items, memo]);
    size += items.length + (memo?.length ?? 0);
    if (size < CHARACTERS_AT_ONCE) continue;
    db.write(KEEP, JSON.stringify(rows));
    [rows, size] = [[], 0];
  }
  if (rows.length > 0) db.write(KEEP, JSON.stringify(rows));
}

export async function* readPages(database: Database, after: number, last: number): AsyncIterable<KeptPage[]> {
  for await (const rows of inPieces<[string, Change, string, number]>(database, READ_ALL, [last], after)) {
    yield rows.map(([url, change, items]) => ({ url, change, items: split(items) }));
  }
}

/** A page that a round did not reach has left only its URL, which is nothing to go on. */
export async function readPage(db: Connection, key: string): Promise<KeptPage | undefined> {
  const select = 'SELECT url, change, items, memo FROM pages WHERE key = $1 AND NOT (change = $2 AND memo IS NULL)';
  const [row] = await db.all<[string, Change, string, string | null]>(select, key, 'gone');
  return row && { url: row[0], change: row[1], items: split(row[2]), memo: row[3] ? JSON.parse(row[3]) : undefined };
}

export async function countChanges(db: Connection): Promise<Record<Change, number>> {
  const counted = await db.all<[Change, number]>('SELECT change, COUNT(*) FROM pages GROUP BY change');
  return { new: 0, changed: 0, unchanged: 0, gone: 0, ...Object.fromEntries(counted) };
}
