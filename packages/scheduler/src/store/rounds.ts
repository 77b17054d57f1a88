import type { Connection, Value } from './database.js';
import { addHosts } from './host-rows.js';
import { newTotals, State, type Totals } from './ledger.js';
import { column, LIST } from './sql.js';

const FROM_LABELLED = `COALESCE(request, key) IN (SELECT key FROM requests WHERE label IN ${LIST})`;

async function addHostsOf(db: Connection, condition: string, ...values: Value[]): Promise<void> {
  addHosts(db, await column(db, `SELECT DISTINCT host FROM requests WHERE ${condition}`, ...values));
}

/** Gives deferred requests their next chance. */
export async function reviveDeferred(db: Connection, totals: Totals): Promise<void> {
  const deferred = `state = ${State.deferred}`;
  const counted = `SELECT label, COUNT(*) FROM requests WHERE ${deferred} GROUP BY label`;
  for (const [label, count] of await db.all<[string, number]>(counted)) {
    totals.labels[label] = (totals.labels[label] ?? 0) - count;
  }
  await addHostsOf(db, deferred);
  const revived = `state = ${State.queued}, label = NULL, note = NULL`;
  totals.queued += await db.run(`UPDATE requests SET ${revived} WHERE ${deferred}`);
}

export function beginRound(db: Connection, totals: Totals): void {
  db.write('DELETE FROM requests');
  db.write('DELETE FROM hosts');
  db.write(`DELETE FROM records WHERE kind = 'root'`);
  db.write(`DELETE FROM pages WHERE change = 'gone' AND round < $1`, totals.round);
  db.write(`UPDATE pages SET change = 'unchanged' WHERE change != 'unchanged'`);
  Object.assign(totals, newTotals(), { lastKept: totals.lastKept, round: totals.round + 1, revising: true });
}

export function endRound(db: Connection, totals: Totals): void {
  if (!totals.revising) return;
  db.write(`UPDATE pages SET change = 'gone', items = '', memo = NULL WHERE round < $1`, totals.round);
  totals.revising = false;
}

export async function retry(db: Connection, totals: Totals, labels: string[], others: string): Promise<number> {
  const list = JSON.stringify(labels);
  // What is queued with a note had failed, and is left from a retry that was interrupted.
  const putOff = await db.run(
    `UPDATE requests SET state = ${State.deferred}, label = $1 WHERE state = ${State.queued} AND note IS NULL`,
    others,
  );
  totals.labels[others] = (totals.labels[others] ?? 0) + putOff;

  // Their rows stand until they are replaced, but must not make the new tries look like duplicates.
  const landings = `SELECT key FROM pages WHERE ${FROM_LABELLED}`;
  db.write(`DELETE FROM requests WHERE state = ${State.reached} AND key IN (${landings})`, list);
  db.write(`UPDATE pages SET round = $2 WHERE ${FROM_LABELLED}`, list, totals.round - 1);
  await addHostsOf(db, `label IN ${LIST}`, list);
  const requeue = `UPDATE requests SET state = ${State.queued}, label = NULL, attempts = 0 WHERE label IN ${LIST}`;
  const requeued = await db.run(requeue, list);
  totals.queued += requeued - putOff;
  totals.pages -= requeued;
  totals.revising ||= totals.queued > 0;
  for (const label of labels) delete totals.labels[label];
  return totals.queued;
}
