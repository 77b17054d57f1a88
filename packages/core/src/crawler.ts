import { CrawlError, check } from '@mannerly/fetcher';
import { type CrawlerOptions, type CrawlerSettings, settingsOf } from './crawler-options.js';
import { Events } from './events.js';
import { signalSchema } from './options.js';
import { Router } from './routes/router.js';
import type { RouteData, RouteRequest } from './routes/types.js';
import { rowConsumer } from './rows.js';
import { Run, type RunPlan } from './run.js';
import type { Seeds } from './seeds.js';
import { withStore } from './state/open.js';
import { withSavedOptions } from './state/saved-options.js';
import { NO_PROGRESS, type Progress, type Summary } from './summary.js';

export interface RunOptions {
  /** Ends the run at once. Like `stop`, that gives a summary that says `stopped`. */
  signal?: AbortSignal;
}

/** A crawl that runs by itself, and writes out its routes' items or else a row for each page. */
export class Crawler<Data = RouteData, Item = unknown> extends Events<Item> {
  /** The options with their defaults filled in. */
  readonly settings: Readonly<CrawlerSettings>;
  readonly #given: object;
  #run: Run | undefined;
  #isRunning = false;
  /** A stop can come before there is a run to tell. */
  #isStopping = false;

  constructor(options: CrawlerOptions<Data, Item> = {}) {
    super();
    this.settings = settingsOf(options);
    this.#given = options;
  }

  /** Without a state each run starts afresh. With one it goes on, and adds the seeds that are new. */
  run(seeds: Seeds<RouteRequest<Data>>, options?: RunOptions): Promise<Summary> {
    return this.#start(options, async () => ({ seeds: seeds as Seeds, settings: this.settings }));
  }

  /** Fetches the state's failed URLs again, and what they newly lead to. Options left out are as the crawl had them. */
  retry(options?: RunOptions): Promise<Summary> {
    return this.#start(options, async () => {
      if (!this.settings.state) throw new CrawlError('ERR_INVALID_OPTION', 'A retry needs a `state`.');
      const merged = await withStore(this.settings, 'read', (store) => withSavedOptions(store.notes, this.#given));
      return { seeds: [], settings: settingsOf(merged), mode: 'retry' };
    });
  }

  async #start(
    options: RunOptions | undefined,
    prepare: () => Promise<Pick<RunPlan, 'seeds' | 'mode'> & { settings: CrawlerSettings }>,
  ): Promise<Summary> {
    const { signal } = check.checkOptions({ signal: signalSchema }, options);
    if (this.#isRunning) throw new CrawlError('ERR_STATE_REFUSED', 'This crawler is running already.');
    this.#isRunning = true;
    this.#isStopping = false;
    try {
      const plan = await prepare();
      const { routes, select, each, body, mapper } = plan.settings;
      const events = this as Events;
      const consumer = routes
        ? new Router(routes, plan.settings, events, () => this.stop())
        : rowConsumer(plan.settings);
      const shape = routes ? 'routes' : JSON.stringify([select, each, body || undefined, mapper?.name]);
      this.#run = new Run({ ...plan, consumer, events, shape, given: this.#given });
      if (this.#isStopping) this.#run.stop();
      return await this.#run.execute(signal);
    } finally {
      this.#isRunning = false;
    }
  }

  /** Finishes the work in hand and starts no more. */
  stop(): void {
    this.#isStopping = true;
    this.#run?.stop();
  }

  progress(): Progress {
    return this.#run?.progress() ?? NO_PROGRESS;
  }
}

/**
 * Route names are inferred. To type each route's data and the items too, name them:
 * `createCrawler<{ default: undefined; product: { category: string } }, Product>(…)`.
 */
export function createCrawler<Data = RouteData, Item = unknown>(
  options?: CrawlerOptions<Data, Item>,
): Crawler<Data, Item> {
  return new Crawler(options);
}
