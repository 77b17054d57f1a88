import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentRules, type EngineName, parseRobots } from '@mannerly/robots';
import type { HostRecords, RobotsCopy } from '@mannerly/scheduler';
import { LRUCache } from 'lru-cache';
import type { Deferred, Failed } from './outcome.js';
import { type Download, downloadRobots, type SendUngated } from './robots-download.js';

/** A Retry-After that asks for more has paused the host, and holds the retry back further. */
const RETRY_DELAYS_MS = [1000, 2000, 4000];
const MAX_STALE_MS = 30 * 24 * 3600 * 1000;
/** How long a failure stands before the origin is tried again. */
const FAILURE_LIFETIME_MS = 5 * 60_000;
/** In bytes of robots.txt, counting a fixed share for each origin. */
const CACHE_SIZE = 24 * 1024 * 1024;
const ORIGIN_SIZE = 1024;

/** What an origin's robots.txt says to this crawler. */
export interface OriginRules {
  kind: 'rules';
  agent: AgentRules;
  /** As the file spells them. */
  sitemaps: readonly string[];
  /** The user gave the text, and so speaks for the site. */
  supplied: boolean;
}

export type Ruling = OriginRules | Deferred | Failed;

interface Entry {
  ruling: Ruling;
  expiresAt: number;
  size: number;
}

export interface GatekeeperOptions {
  engine: EngineName;
  robotsToken: string;
  supplied: Record<string, string | Uint8Array>;
  records: HostRecords;
  /** Waits until no other process is using the origin's host. */
  hold(origin: string, maxWaitMs: number | undefined): Promise<unknown>;
  send: SendUngated;
}

export function readRules(
  file: string | Uint8Array,
  { engine, robotsToken }: Pick<GatekeeperOptions, 'engine' | 'robotsToken'>,
  supplied = false,
): OriginRules {
  const robots = parseRobots(file, { engine });
  return { kind: 'rules', agent: robots.forAgent(robotsToken), sitemaps: robots.sitemaps, supplied };
}

/** Knows each origin's rules, and fetches them once however many requests wait. */
export class Gatekeeper {
  /** The origins that wait to try robots.txt again, and until when. */
  readonly retrying = new Map<string, number>();
  /** Reads of stored copies that are under way. */
  openReads = 0;
  readonly #options: GatekeeperOptions;
  readonly #cache = new LRUCache<string, Entry>({ maxSize: CACHE_SIZE, sizeCalculation: (entry) => entry.size });
  readonly #loading = new Map<string, Promise<Ruling>>();
  readonly #sleeps = new Set<AbortController>();
  #lastWrite = Promise.resolve();

  constructor(options: GatekeeperOptions) {
    this.#options = options;
  }

  /** The ruling if it is at hand. */
  known(origin: string): Ruling | undefined {
    const entry = this.#cache.get(origin);
    return entry && entry.expiresAt > Date.now() ? entry.ruling : undefined;
  }

  /** The download waits for its turns as long as the first who asks would. */
  ask(origin: string, maxWaitMs: number | undefined): Ruling | Promise<Ruling> {
    const ruling = this.known(origin) ?? this.#loading.get(origin);
    if (ruling) return ruling;
    const loading = this.#load(origin, maxWaitMs)
      .then((entry) => {
        this.#cache.set(origin, entry);
        return entry.ruling;
      })
      .finally(() => this.#loading.delete(origin));
    this.#loading.set(origin, loading);
    return loading;
  }

  async #load(origin: string, maxWaitMs: number | undefined): Promise<Entry> {
    const { records, supplied } = this.#options;
    const text = supplied[origin];
    if (text !== undefined) return this.#entry(text, Infinity, true);
    let stored = await this.#recall(origin);
    if (records.fleet && !(stored && stored.expiresAt > Date.now())) {
      // Whoever has the host may be fetching the file just now.
      await this.#options.hold(origin, maxWaitMs);
      stored = await this.#recall(origin);
    }
    if (stored && stored.expiresAt > Date.now())
      return this.#entry(Buffer.from(stored.base64, 'base64'), stored.expiresAt);

    const download = await this.#downloadWithRetries(origin, maxWaitMs);
    if (download.kind === 'copy') {
      // Only `close` waits for this. A failure costs the copy alone, and shows in the next write that matters.
      this.#lastWrite = records.put('robots', origin, download.copy).catch(() => {});
      return this.#entry(Buffer.from(download.copy.base64, 'base64'), download.copy.expiresAt);
    }
    const now = Date.now();
    const expiresAt = download.kind === 'deferred' ? download.notBefore : now + FAILURE_LIFETIME_MS;
    if (download.kind === 'failed') return { ruling: download, expiresAt, size: ORIGIN_SIZE };
    if (stored && now - stored.fetchedAt <= MAX_STALE_MS)
      return this.#entry(Buffer.from(stored.base64, 'base64'), expiresAt);

    const why = download.kind === 'deferred' ? download.message : download.why;
    const message = `${origin}/robots.txt cannot be read, so the site counts as closed. ${why}`;
    return { ruling: { kind: 'deferred', notBefore: expiresAt, message }, expiresAt, size: ORIGIN_SIZE };
  }

  #recall(origin: string): Promise<RobotsCopy | undefined> {
    this.openReads++;
    return this.#options.records.get('robots', origin).finally(() => this.openReads--);
  }

  async #downloadWithRetries(origin: string, maxWaitMs: number | undefined): Promise<Download> {
    let download = await downloadRobots(origin, this.#options.send, maxWaitMs);
    for (const delayMs of RETRY_DELAYS_MS) {
      if (download.kind !== 'unreachable') break;
      await this.#waitToRetry(origin, delayMs);
      download = await downloadRobots(origin, this.#options.send, maxWaitMs);
    }
    return download;
  }

  async #waitToRetry(origin: string, delayMs: number): Promise<void> {
    const control = new AbortController();
    this.#sleeps.add(control);
    this.retrying.set(origin, Date.now() + delayMs);
    await sleep(delayMs, undefined, { signal: control.signal }).finally(() => {
      this.#sleeps.delete(control);
      this.retrying.delete(origin);
    });
  }

  #entry(file: string | Uint8Array, expiresAt: number, supplied = false): Entry {
    const ruling = readRules(file, this.#options, supplied);
    return { ruling, expiresAt, size: ORIGIN_SIZE + Math.min(file.length, CACHE_SIZE / 2) };
  }

  /** Resolves once every copy is stored. */
  close(): Promise<void> {
    for (const control of this.#sleeps) control.abort();
    return this.#lastWrite;
  }
}
