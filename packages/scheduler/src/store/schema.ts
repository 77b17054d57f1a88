import { StoreError } from './database.js';
import { newTotals, State } from './ledger.js';
import { ID } from './sql.js';

/** Each index covers only the requests in one state, so none grows with the finished part of a crawl. */
const FIRST_SCHEMA = `
  CREATE TABLE crawl (totals TEXT NOT NULL);
  INSERT INTO crawl VALUES ('${JSON.stringify(newTotals())}');

  CREATE TABLE requests (
    id ${ID},
    key TEXT NOT NULL UNIQUE,
    state INTEGER NOT NULL,
    label TEXT,
    depth INTEGER NOT NULL,
    place BIGINT NOT NULL,
    host TEXT NOT NULL,
    priority INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    lapses INTEGER NOT NULL DEFAULT 0,
    site TEXT,
    detail TEXT NOT NULL,
    note TEXT
  );
  CREATE INDEX queued ON requests (host, priority DESC, place) WHERE state = ${State.queued};
  CREATE INDEX taken ON requests (host) WHERE state = ${State.taken};
  CREATE INDEX deferred ON requests (host) WHERE state = ${State.deferred};
  CREATE INDEX open_sitemaps ON requests (site, state, place) WHERE site IS NOT NULL AND state <= ${State.held};

  CREATE TABLE hosts (id ${ID}, name TEXT NOT NULL UNIQUE, domain TEXT NOT NULL, owner TEXT);
  CREATE INDEX unowned ON hosts (id) WHERE owner IS NULL;

  CREATE TABLE pages (
    id ${ID},
    key TEXT NOT NULL UNIQUE,
    request TEXT, -- NULL when equal to key
    round INTEGER NOT NULL,
    change TEXT NOT NULL,
    url TEXT, -- NULL when equal to key
    items TEXT NOT NULL,
    memo TEXT
  );

  CREATE TABLE records (kind TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, key));
`;

/** Step N takes a state from version N to N + 1. A released step is never edited; a change is a new step. */
export const MIGRATIONS: readonly string[] = [FIRST_SCHEMA];

export function refuseNewer(version: number): void {
  if (version > MIGRATIONS.length) throw new StoreError('a newer version of mannerly wrote it; it was left untouched');
}
