import { CrawlError, RecordedCookies } from '@mannerly/fetcher';
import type { Store } from '@mannerly/scheduler';
import { Admission } from './admission.js';
import type { Consumer } from './consumer.js';
import type { Events } from './events.js';
import { type Exit, jarOf, openExit } from './exit.js';
import { Backlog } from './loop/backlog.js';
import { Loop } from './loop/loop.js';
import { type Fetched, type Report, Visits } from './loop/visits.js';
import type { Settings } from './options.js';
import type { OutputOptions } from './output/options.js';
import { Outputs } from './output/outputs.js';
import { Cache } from './passage/cache.js';
import { withMiddleware } from './passage/middleware.js';
import type { Passage } from './passage/passage.js';
import { type Browsers, jobRenderer, openBrowsers, type RenderJob } from './render/in-crawl.js';
import { Reporter } from './reporter.js';
import { logIn } from './routes/login.js';
import { Seeding, type Seeds } from './seeds.js';
import { alone, withStore } from './state/open.js';
import { beginRun, endRun, type Mode, noteStanding, widenReach } from './state/resume.js';
import { saveOptions } from './state/saved-options.js';
import { standingOf } from './state/standing.js';
import { NO_PROGRESS, type Progress, progressOf, type Summary } from './summary.js';

/** Pages that may wait for the consumer, beyond those that it is working on. */
const BACKLOG_PAGES = 32;

export interface RunPlan {
  seeds: Seeds;
  settings: Settings & OutputOptions;
  consumer: Consumer;
  events: Events;
  /** Names what the rows hold. */
  shape?: string;
  /** The options as the user gave them, for a state to keep. */
  given?: object;
  mode?: Mode;
}

interface OpenParts {
  store: Store;
  door: Exit;
  passage: Passage;
  admission: Admission;
  render: RenderJob | undefined;
}

/** One run of a crawl, from its seeds to its summary. */
export class Run {
  readonly #plan: RunPlan;
  readonly #seeding: Seeding;
  readonly #outputs: Outputs;
  readonly #reporter: Reporter;
  readonly #stopping = new AbortController();
  #browsers: Browsers | undefined;
  #live: { loop: Loop<Fetched, Report>; door: Exit } | undefined;

  /** Checks a list of seeds, and touches nothing yet. */
  constructor(plan: RunPlan) {
    const { seeds, settings, consumer, events } = plan;
    const needsState = (['refresh', 'trustLastmod', 'changes'] as const).find((name) => settings[name]);
    if (needsState && !settings.state)
      throw new CrawlError('ERR_INVALID_OPTION', `\`${needsState}\` needs a \`state\`.`);
    this.#plan = plan;
    this.#seeding = new Seeding(seeds, settings, consumer);
    this.#outputs = new Outputs(settings);
    this.#reporter = new Reporter(events, this.#outputs);
  }

  progress(): Progress {
    if (!this.#live) return NO_PROGRESS;
    const { loop, door } = this.#live;
    return {
      ...progressOf(loop.counts),
      items: this.#reporter.items,
      inFlight: door.inFlight,
      waiting: door.longestWait(),
    };
  }

  stop(): void {
    this.#stopping.abort();
    this.#live?.loop.stop();
  }

  readonly abort = (): void => {
    this.#stopping.abort();
    this.#live?.loop.abort();
  };

  async execute(signal: AbortSignal | undefined): Promise<Summary> {
    const { settings, mode, consumer } = this.#plan;
    if (signal?.aborted) this.abort();
    signal?.addEventListener('abort', this.abort);
    try {
      if (consumer.renders) this.#browsers = await openBrowsers(settings);
      return await withStore(settings, mode === 'retry' ? 'write' : 'create', (store) => this.#executeOn(store));
    } finally {
      signal?.removeEventListener('abort', this.abort);
      await this.#outputs.close();
    }
  }

  async #executeOn(store: Store): Promise<Summary> {
    const { settings, shape = '', given, mode = 'crawl', events } = this.#plan;
    const startedAt = performance.now();
    await this.#outputs.open(store);
    const wasFinished = (await standingOf(store)) === 'finished';
    if (settings.state) {
      await alone(store, () => beginRun({ store, settings, shape }, mode));
      if (given && mode === 'crawl') await saveOptions(store.notes, given);
      await this.#seeding.recall(store.notes);
    }
    await this.#outputs.catchUp();

    const before = await store.counts();
    events.announce('start', { ...progressOf(before), round: before.round, wasFinished });
    await this.#crawl(store);
    const counts = await store.counts();
    const stopped = this.#stopping.signal.aborted;
    const atLimit = counts.pages >= settings.maxPages;
    const elapsedMs = Math.round(performance.now() - startedAt);
    const summary = this.#reporter.summary({ counts, stopped, atLimit, earlier: before.pages, elapsedMs });
    const standing = settings.state && (await alone(store, () => endRun(store, mode, summary, before)));
    if (counts.round > 1) summary.changes = await store.changes();
    await this.#outputs.finish(store, atLimit);
    if (standing) await alone(store, () => noteStanding(store, standing, before.round));
    await this.#reporter.announceLeftOut(store, atLimit);
    return summary;
  }

  async #crawl(store: Store): Promise<void> {
    const { settings } = this.#plan;
    const { records } = store;
    const cookies = new RecordedCookies(records);
    const headersFor = (url: URL) => this.#seeding.credentials.headersFor(url);
    const door = openExit(settings, {
      records,
      cookies,
      headersFor,
      onHop: (hop) => this.#plan.events.announce('hop', hop),
    });
    try {
      let passage: Passage = settings.cache
        ? new Cache({ folder: settings.cache, door, records, notes: store.notes, cookies, headersFor })
        : door;
      if (settings.middleware.length > 0) passage = withMiddleware(passage, settings.middleware);
      const admission = new Admission(settings, this.#seeding.scope, passage);
      if (settings.state) await widenReach(store, settings, admission, this.#seeding.hasNewRoots);
      if (settings.login) await logIn(settings, passage, cookies, this.#stopping.signal);
      const render = this.#browsers && jobRenderer(this.#browsers, settings, door, jarOf(settings, cookies));
      if (!this.#stopping.signal.aborted) await this.#loop({ store, door, passage, admission, render });
    } finally {
      await door.close().finally(() => this.#browsers?.renderer.close());
    }
  }

  async #loop({ store, door, passage, admission, render }: OpenParts): Promise<void> {
    const { settings, consumer, events, mode } = this.#plan;
    const counts = await store.counts();
    const parts = { settings, store, door, backlog: new Backlog(consumer.width + BACKLOG_PAGES) };
    const visits = new Visits({
      ...parts,
      passage,
      admission,
      render,
      consumer,
      events,
      past: { hasQueue: counts.queued > 0, hasPages: counts.revising },
      keeps: settings.state ? 'all' : this.#outputs.needsItemsKept ? 'items' : 'nothing',
      add: (found) => loop.add(found),
    });
    const loop: Loop<Fetched, Report> = new Loop(parts, counts, {
      fetch: (job) => visits.fetch(job),
      digest: (job, arrival) => visits.digest(job, arrival),
      stored: async (receipt, reports) => {
        await this.#reporter.publish(reports, receipt.counts);
        await visits.takeShortcuts(receipt.shortcuts);
      },
    });
    // The links of pages that a lapse kept from being committed must be offered again.
    store.records.fleet?.on('lapse', () => admission.forget());
    this.#live = { loop, door };
    if (this.#stopping.signal.aborted) loop.abort();

    const feeding = mode === 'retry' ? Promise.resolve() : this.#seeding.feed(loop, admission, store.notes);
    feeding.then(
      () => loop.noMoreSeeds(),
      (error) => loop.fail(error),
    );
    await loop.run();
  }
}
