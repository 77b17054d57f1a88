import type { HostRecords } from '../records.js';

/** One entry of the frontier. Everything in it must survive JSON. */
export interface FrontierRequest {
  /** Its identity: the frontier takes each key once. */
  key: string;
  url: string;
  /** The name under which `url` is paced. */
  host: string;
  depth: number;
  /** Higher goes first. */
  priority?: number;
  /** Failed tries so far. */
  attempts?: number;
  /** How often a process that had taken it died or stalled. The store keeps this count. */
  lapses?: number;
  referrer?: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  route?: string;
  data?: unknown;
  /** Whether a failure is retried, where the method alone does not decide. */
  retry?: boolean;
  /** When its sitemap says that it last changed. */
  lastmod?: string;
  /** How it ended, where a label does not say enough. A page that ended without one cannot be retried. */
  note?: object;
  /** The URLs that led to `url`, the requested one first. */
  redirects?: string[];
  /** Where the seed that it descends from redirected to, which widens the scope. */
  root?: string;
  /** Marks a sitemap file. It is held back until the host named `site` has nothing else to fetch. */
  sitemap?: { site: string; level: number };
}

/** A URL met during the crawl. With a `skip` it is only remembered, and can still be queued if it is met again. */
export interface Discovery {
  request: FrontierRequest;
  skip?: string;
}

/** How a request that was taken ended. A `label` is the name that it is counted under. */
export type Ending =
  /** It gave a row, from the URL whose key is `landedOn`, and uses one of the page limit. */
  | { kind: 'page'; label: string; landedOn: string }
  /** It is over, and gave no row. */
  | { kind: 'closed'; label: string }
  /** It waits for the next run. */
  | { kind: 'deferred'; label: string }
  /** It goes back as `request` now stands: to the end of the line, or to its old place. */
  | { kind: 'requeued'; last: boolean };

export type Change = 'new' | 'changed' | 'unchanged' | 'gone';

/** What is kept of a page, from one round of a crawl to the next. */
export interface KeptPage {
  url: string;
  /** Each as JSON. */
  items: string[];
  /** Since the round before. */
  change: Change;
  /** What the next round needs in order to do without the page's body. */
  memo?: object;
}

export interface Result {
  /** The host that the request was taken under. */
  host: string;
  request: FrontierRequest;
  ending: Ending;
  found?: Discovery[];
  /** Kept under the key that the request landed on, in place of what was there. */
  kept?: KeptPage;
}

export interface Counts {
  queued: number;
  taken: number;
  /** Hosts that have an owner. */
  claimed: number;
  pages: number;
  labels: Record<string, number>;
  /** The number of the last page that was kept. */
  lastKept: number;
  /** A crawl is in its first round until it is refreshed. */
  round: number;
  /** Pages kept earlier are being replaced, so rows cannot just be appended to an output. */
  revising: boolean;
}

export interface Receipt {
  counts: Counts;
  /** The results that were stored. The rest came under a claim that had lapsed. */
  accepted: Result[];
  /** The hosts that got more work. */
  fedHosts: Set<string>;
  /** Pages that are now known to lie less deep than they were fetched at: each key with its new depth. */
  shortcuts: Map<string, number>;
}

export interface StoreLimits {
  /** No more requests are given out than could still become rows. */
  maxPages: number;
}

export interface StateAccess {
  /**
   * `create` and `write` are for crawling, and `records` for using the host records alone.
   * `read` works beside a running crawl, on one snapshot.
   */
  access: 'create' | 'write' | 'records' | 'read';
}

export interface Worker {
  /** Its machine and process id. */
  name: string;
  hosts: number;
  /** When its lease began, in ISO 8601. */
  since: string;
}

export interface Share {
  hosts: number;
  /** How many workers there are. */
  workers: number;
}

/** What a store offers where several workers share one crawl. */
export interface Crew {
  /** This worker's, replaced after each lapse of its lease. */
  readonly token: string;
  workers(): Promise<Worker[]>;
  /** How many hosts each worker would hold if they were spread evenly. */
  fairShare(): Promise<Share>;
  /** Runs `work` while no other worker runs any, for as long as this one's lease stands. */
  alone<T>(work: () => Promise<T>): Promise<T>;
  /** For a worker that is leaving: it no longer waits for a database that is down. */
  hurry(): void;
  /** Notes that this worker has delivered its rows, and hands it the kept pages that dead ones may not have. */
  adoptUndelivered(): Promise<[after: number, last: number][]>;
}

/** What a crawl remembers about itself. */
export interface Notes {
  get<T>(name: string): Promise<T | undefined>;
  put(name: string, value: unknown): Promise<void>;
  /** Adds to the folders that the crawl's seeds lie in. */
  addRoots(roots: string[]): Promise<void>;
  roots(): AsyncIterable<string[]>;
}

/** A crawl's frontier, counters and items. Each call is atomic, and calls take effect in order. */
export interface Store {
  readonly records: HostRecords;
  readonly notes: Notes;
  readonly crew?: Crew;
  /** Queues requests that no page led to. */
  add(found: Discovery[]): Promise<Receipt>;
  /** Gives `token` up to `count` hosts that have work and no owner. */
  claim(token: string, count: number): Promise<string[]>;
  /** Takes the next requests of hosts that `token` holds: at most the given number for each. */
  take(token: string, wants: ReadonlyMap<string, number>): Promise<FrontierRequest[]>;
  /** Stores each result with its links and items, if `token` still holds its host. */
  commit(token: string, results: Result[]): Promise<Receipt>;
  /** Gives hosts up. Requests that were taken and not committed go back to the line. */
  release(token: string, hosts: string[]): Promise<void>;
  /** Whether the URL with this key has given a row. */
  hasPage(key: string): Promise<boolean>;
  /** Whether a request with this key was ever queued. */
  hasRequest(key: string): Promise<boolean>;
  counts(): Promise<Counts>;
  /** The requests still queued, and those that were skipped or ended under one of `labels`. */
  unfetched(filter: { queued: boolean; labels: string[] }): AsyncIterable<Discovery[]>;
  /** The pages in the order in which they were committed, between these numbers. */
  keptPages(after?: number, last?: number): AsyncIterable<Omit<KeptPage, 'memo'>[]>;
  keptPage(key: string): Promise<KeptPage | undefined>;
  changes(): Promise<Record<Change, number>>;
  /** Empties the frontier for the crawl to run again. Kept pages stay until they are replaced. */
  beginRound(): Promise<void>;
  /** Marks the pages that this round did not replace as gone. */
  endRound(): Promise<void>;
  /** Queues the requests that ended under these labels again. All else that is queued is deferred under `others`. */
  retry(labels: string[], others: string): Promise<number>;
  close(): Promise<void>;
}
