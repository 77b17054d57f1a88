import { CrawlError, Door, httpUrl, RecordedCookies } from '@mannerly/fetcher';
import {
  type Discovery,
  hostName,
  openTemporaryStore,
  type Receipt,
  type Store,
  StoreError,
} from '@mannerly/scheduler';
import { Admission } from './admission.js';
import type { Consumer } from './consumer.js';
import { Credentials } from './credentials.js';
import type { Events } from './events.js';
import { label, nameOf } from './labels.js';
import { Backlog } from './loop/backlog.js';
import type { Arrival } from './loop/journey.js';
import { Loop } from './loop/loop.js';
import { type Report, Visits } from './loop/visits.js';
import type { Settings } from './options.js';
import { feedList, feedStream } from './seed-feeder.js';
import { parseSeed, type Seed, type Seeds, seedSource } from './seeds.js';
import { type Skip, type SkipReason, skipOf } from './skip.js';
import { type Progress, progressOf, type Summary, summaryOf } from './summary.js';
import { Scope } from './url/scope.js';

const BACKLOG_PAGES = 32;
/** A later link can still lift these, so they are reported only when the crawl is over. */
const PROVISIONAL_SKIPS = [label('skip', 'depth'), label('skip', 'nofollow')];

/** Where a run's results go once they are stored. A promise that is slow to resolve slows the crawl. */
export interface Outlets {
  items?(items: string[]): Promise<void>;
  skips?(skips: Skip[]): Promise<void>;
}

const toSkip = ({ request, skip }: Discovery) => skipOf(request, skip ? (nameOf(skip) as SkipReason) : 'limit');

/** One run of a crawl, from its seeds to its summary. */
export class Run {
  readonly #settings: Settings;
  readonly #events: Events;
  readonly #seeds: ReturnType<typeof seedSource>;
  readonly #scope: Scope;
  readonly #credentials: Credentials;
  #outlets: Outlets = {};
  #live: { loop: Loop<Arrival, Report>; door: Door } | undefined;
  #stopped = false;
  #notBefore: string | undefined;
  #firstProblem: string | undefined;

  /** Checks a list of seeds, and touches nothing yet. */
  constructor(seeds: Seeds, settings: Settings, events: Events) {
    this.#settings = settings;
    this.#events = events;
    this.#seeds = seedSource(seeds);
    this.#scope = new Scope(settings);
    this.#credentials = new Credentials(settings);
    if (!Array.isArray(this.#seeds)) return;
    // With sitemaps alone, their hosts are what is crawled.
    const roots = this.#seeds.length > 0 ? this.#seeds : settings.extraSitemaps.map((url) => new URL('/', url));
    for (const seed of roots) this.#register(seed);
  }

  #register(seed: Seed): URL {
    const { url, given } = parseSeed(seed);
    this.#credentials.trust(given);
    if (this.#settings.maxDepth > 0) this.#scope.addRoot(url);
    return url;
  }

  progress(): Progress {
    if (!this.#live) return { pages: 0, failed: 0, queued: 0, inFlight: 0 };
    const { loop, door } = this.#live;
    return { ...progressOf(loop.counts), inFlight: door.inFlight, waiting: door.longestWait() };
  }

  stop(): void {
    this.#stopped = true;
    this.#live?.loop.stop();
  }

  abort(): void {
    this.#stopped = true;
    this.#live?.loop.abort();
  }

  async execute(consumer: Consumer, outlets: Outlets, signal: AbortSignal | undefined): Promise<Summary> {
    const startedAt = performance.now();
    const abort = () => this.abort();
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.#outlets = outlets;
    let store: Store | undefined;
    try {
      store = await openTemporaryStore(this.#settings);
      await this.#crawl(store, consumer);
      const counts = await store.counts();
      const atLimit = counts.pages >= this.#settings.maxPages;
      if (this.#events.listenerCount('skip') > 0 || outlets.skips) {
        for await (const left of store.unfetched({ queued: atLimit, labels: PROVISIONAL_SKIPS })) {
          await this.#report(left.map(toSkip));
        }
      }
      const facts = { stopped: this.#stopped, notBefore: this.#notBefore, firstProblem: this.#firstProblem };
      return summaryOf(counts, { ...facts, atLimit, elapsedMs: Math.round(performance.now() - startedAt) });
    } catch (cause) {
      throw cause instanceof StoreError ? new CrawlError('ERR_STATE', cause.message, { cause }) : cause;
    } finally {
      signal?.removeEventListener('abort', abort);
      await store?.close();
    }
  }

  async #crawl(store: Store, consumer: Consumer): Promise<void> {
    const settings = this.#settings;
    const { records } = store;
    const door = new Door(settings, {
      records,
      cookies: new RecordedCookies(records),
      headersFor: (url) => this.#credentials.headersFor(url),
    });
    const admission = new Admission(settings, this.#scope, door);
    const parts = { settings, store, door, backlog: new Backlog(BACKLOG_PAGES) };
    const visits = new Visits({ ...parts, admission, consumer, events: this.#events, add: (found) => loop.add(found) });
    const loop: Loop<Arrival, Report> = new Loop(parts, await store.counts(), {
      fetch: (job) => visits.fetch(job),
      digest: (job, arrival) => visits.digest(job, arrival),
      stored: (receipt, reports) => this.#publish(receipt, reports),
    });
    this.#live = { loop, door };
    if (this.#stopped) loop.abort();

    this.#feed(loop, admission).then(
      () => loop.noMoreSeeds(),
      (error) => loop.fail(error),
    );
    await loop.run().finally(() => door.close());
  }

  async #feed(loop: Loop<Arrival, Report>, admission: Admission): Promise<void> {
    const seeds = this.#seeds;
    const sitemaps = this.#settings.extraSitemaps.flatMap((href) => httpUrl(href) ?? []);
    if (Array.isArray(seeds)) await feedList(seeds, (seed) => admission.seed(parseSeed(seed).url), loop);
    else await feedStream(seeds, (seed) => admission.seed(this.#register(seed)), loop, this.#settings.maxPages);
    if (sitemaps.length === 0 || admission.isList || loop.isStopping) return;
    await loop.add(sitemaps.map((url) => admission.sitemap(url, { site: hostName(url.hostname), level: 0 })));
  }

  async #publish({ newSkips }: Receipt, reports: Report[]): Promise<void> {
    const items = reports.flatMap((report) => report.items ?? []);
    if (items.length > 0) await this.#outlets.items?.(items);
    this.#firstProblem ??= reports.find((report) => report.problem)?.problem;
    const settled = newSkips.filter(({ skip = '' }) => !PROVISIONAL_SKIPS.includes(skip));
    await this.#report([...reports.flatMap((report) => report.skip ?? []), ...settled.map(toSkip)]);
  }

  async #report(skips: Skip[]): Promise<void> {
    for (const skip of skips) {
      const { notBefore } = skip;
      if (notBefore && (!this.#notBefore || notBefore < this.#notBefore)) this.#notBefore = notBefore;
      this.#events.emit('skip', skip);
    }
    if (skips.length > 0) await this.#outlets.skips?.(skips);
  }
}
