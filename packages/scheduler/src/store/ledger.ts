import type { Counts, Discovery, FrontierRequest, Result } from './store.js';

/** The numbers are part of the stored format. */
export const State = {
  queued: 0,
  taken: 1,
  /** A sitemap that waits for its site to drain. */
  held: 2,
  deferred: 3,
  /** Met, but never queued. */
  leftOut: 4,
  closed: 5,
  /** Gave a row under its own key. */
  fetched: 6,
  /** Gave a row under another key. */
  redirected: 7,
  /** Another request gave a row under this key. */
  reached: 8,
} as const;
export type State = (typeof State)[keyof typeof State];

export interface Totals extends Counts {
  /** The last place in line that was given out. */
  place: number;
  /** In a fleet: the token of the worker that is doing what no two may do at once. */
  floor?: string;
  /** In a fleet: the pages that each worker kept last. */
  lastCommits?: Record<string, [after: number, last: number]>;
}

export function newTotals(): Totals {
  return { queued: 0, taken: 0, claimed: 0, pages: 0, labels: {}, place: 0, lastKept: 0, round: 1, revising: false };
}

/** What the frontier's decisions need to know of a stored request. */
export interface Entry {
  state: State;
  label: string | null;
  depth: number;
  place: number;
  /** Present when the request itself must be written too. */
  request: FrontierRequest | undefined;
}

/** Every key whose entry these results can change. */
export function keysIn(results: Result[]): string[] {
  const keys: string[] = [];
  for (const { request, ending, found = [] } of results) {
    keys.push(request.key);
    if (ending.kind === 'page' && ending.landedOn !== request.key) keys.push(ending.landedOn);
    for (const discovery of found) keys.push(discovery.request.key);
  }
  return keys;
}

/** The frontier's rules: how discoveries and results change entries and totals. It does no I/O. */
export class Ledger {
  readonly changed = new Map<string, Entry>();
  readonly fedHosts = new Set<string>();
  readonly shortcuts = new Map<string, number>();
  /** Sites whose next sitemap may be due. */
  readonly sitemapSites = new Set<string>();
  readonly #entries: Map<string, Entry>;
  readonly #totals: Totals;

  /** `entries` holds what is stored under each key that the calls to come will name. */
  constructor(entries: Map<string, Entry>, totals: Totals) {
    this.#entries = entries;
    this.#totals = totals;
  }

  discover(found: Discovery[]): void {
    for (const discovery of found) this.#discover(discovery);
  }

  #discover({ request, skip }: Discovery): void {
    const { key, depth, sitemap } = request;
    const known = this.#entries.get(key);
    if (skip) {
      if (known) return;
      this.#set(key, { state: State.leftOut, label: skip, depth, place: 0, request });
    } else if (!known || known.state === State.leftOut) {
      const state = sitemap ? State.held : State.queued;
      this.#set(key, { state, label: null, depth, place: ++this.#totals.place, request });
      if (sitemap) this.sitemapSites.add(sitemap.site);
    } else if (depth < known.depth) {
      this.#set(key, { ...known, depth });
      if (known.state === State.fetched || known.state === State.reached) this.shortcuts.set(key, depth);
    }
  }

  /** Refuses a result for a request that is no longer out, as when a redirect reached its URL meanwhile. */
  settle({ request, ending }: Result): boolean {
    const { key, depth, sitemap, note } = request;
    const entry = this.#entries.get(key);
    if (entry?.state !== State.taken) return false;
    if (sitemap) this.sitemapSites.add(sitemap.site);

    if (ending.kind === 'requeued') {
      const place = ending.last ? ++this.#totals.place : entry.place;
      this.#set(key, { state: State.queued, label: null, depth: entry.depth, place, request });
      return true;
    }
    const moved = ending.kind === 'page' && ending.landedOn !== key;
    const state = ending.kind === 'page' ? (moved ? State.redirected : State.fetched) : State[ending.kind];
    const rewritten = note || ending.kind === 'deferred';
    this.#set(key, { ...entry, state, label: ending.label, request: rewritten ? request : undefined });
    if (ending.kind === 'page') this.#totals.pages++;
    if (ending.kind === 'page' && entry.depth < depth) this.shortcuts.set(ending.landedOn, entry.depth);
    if (moved) this.#reach(ending.landedOn, request);
    return true;
  }

  #reach(key: string, { url, host, depth }: FrontierRequest): void {
    const known = this.#entries.get(key);
    if (known && known.state >= State.fetched) return;
    const entry = known ?? { depth, place: 0, request: { key, url, host, depth } };
    this.#set(key, { ...entry, state: State.reached, label: null });
  }

  #set(key: string, entry: Entry): void {
    const previous = this.#entries.get(key);
    if (previous) this.#count(previous, -1);
    this.#count(entry, 1);
    this.#entries.set(key, entry);
    this.changed.set(key, entry);
    if (entry.state === State.queued && entry.request) this.fedHosts.add(entry.request.host);
  }

  #count({ state, label }: Entry, by: number): void {
    const totals = this.#totals;
    if (state === State.queued) totals.queued += by;
    if (state === State.taken) totals.taken += by;
    if (label !== null) totals.labels[label] = (totals.labels[label] ?? 0) + by;
  }
}
