import { State } from './ledger.js';

/** Each index covers only the requests in one state, so none grows with the finished part of a crawl. */
export const SCHEMA = `
  CREATE TABLE crawl (totals TEXT NOT NULL);
  INSERT INTO crawl VALUES ('{"queued":0,"taken":0,"pages":0,"labels":{},"place":0}');

  CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    state INTEGER NOT NULL,
    label TEXT,
    depth INTEGER NOT NULL,
    place BIGINT NOT NULL,
    host TEXT NOT NULL,
    priority INTEGER NOT NULL,
    site TEXT,
    detail TEXT NOT NULL
  );
  CREATE INDEX queued ON requests (host, priority DESC, place) WHERE state = ${State.queued};
  CREATE INDEX taken ON requests (host) WHERE state = ${State.taken};
  CREATE INDEX deferred ON requests (host) WHERE state = ${State.deferred};
  CREATE INDEX open_sitemaps ON requests (site, state, place) WHERE site IS NOT NULL AND state <= ${State.held};

  CREATE TABLE hosts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, owner TEXT);
  CREATE INDEX unowned ON hosts (id) WHERE owner IS NULL;

  CREATE TABLE items (id INTEGER PRIMARY KEY, request TEXT NOT NULL, json TEXT NOT NULL);

  CREATE TABLE records (kind TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, key));
`;
