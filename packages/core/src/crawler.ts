import { CrawlError, check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { Events } from './events.js';
import { withDoorSettings } from './exit.js';
import { type CommonOptions, commonShape, path, signalSchema } from './options.js';
import { destinationSchema, isDestination } from './output/destination.js';
import { FORMATS } from './output/format.js';
import type { Wording } from './output/listings.js';
import type { OutputOptions } from './output/outputs.js';
import { isRenderMode } from './render/options.js';
import { Router, type RouterSettings } from './routes/router.js';
import type { Route, RouteData, RouteRequest, Routes } from './routes/types.js';
import { checkSelectors, type RowMapper, type RowOptions, rowConsumer } from './rows.js';
import { Run, type RunPlan } from './run.js';
import type { Seeds } from './seeds.js';
import { withStore } from './state/open.js';
import { withSavedOptions } from './state/saved-options.js';
import { NO_PROGRESS, type Progress, type Summary } from './summary.js';
import { SCOPE_NAMES } from './url/scope.js';

export interface CrawlerOptions<Data = RouteData, Item = unknown>
  extends CommonOptions,
    OutputOptions<Item>,
    RowOptions {
  /** Handlers by name. Seeds go to `default`, and sitemaps feed `sitemap` if there is one. */
  routes?: Routes<Data, Item>;
  /** Handlers that run at once. Default 16. */
  handlerConcurrency?: number;
  /** Default 60000. */
  handlerTimeoutMs?: number;
  /** The folder for `download()`. */
  files?: string;
  /** The size of a download. Default 2 GiB. */
  maxFileBytes?: number;
}

export interface RunOptions {
  /** Ends the run at once. Like `stop`, that gives a summary that says `stopped`. */
  signal?: AbortSignal;
}

export type CrawlerSettings = RouterSettings & OutputOptions & RowOptions & { routes?: Routes };

const { callback, expect, flag, oneOf, or, text, timeLimit, wholeNumber } = check;

function isRoute(route: unknown): boolean {
  const {
    handler = route,
    statuses = [],
    render = false,
    ...rest
  } = typeof route === 'object' && route ? (route as Record<string, unknown>) : {};
  return (
    typeof handler === 'function' &&
    Array.isArray(statuses) &&
    statuses.every(Number.isInteger) &&
    isRenderMode(render) &&
    Object.keys(rest).length === 0
  );
}

const shape = {
  ...commonShape,
  scope: z.optional(oneOf(SCOPE_NAMES)),
  sitemaps: z.optional(flag),
  out: z.optional(
    expect<OutputOptions['out']>(
      'a path, a writable stream or a function',
      (value) => isDestination(value) || typeof value === 'function',
    ),
  ),
  format: z.optional(oneOf(FORMATS)),
  overwrite: or(flag, false),
  skipped: z.optional(destinationSchema),
  changes: z.optional(destinationSchema),
  wording: z.optional(callback<Wording>()),
  select: z.optional(z.record(z.string(), text)),
  each: z.optional(text),
  follow: z.optional(z.readonly(z.array(text))),
  body: z.optional(flag),
  mapper: z.optional(
    expect<RowMapper>(
      '{ name, map }',
      (value) => typeof Object(value).map === 'function' && typeof Object(value).name === 'string',
    ),
  ),
  routes: z.optional(z.record(z.string(), expect<Route>('a handler, or { handler, statuses, render }', isRoute))),
  handlerConcurrency: or(wholeNumber(1), 16),
  handlerTimeoutMs: or(timeLimit, 60_000),
  files: z.optional(path),
  maxFileBytes: or(wholeNumber(1), 2 * 1024 ** 3),
};

function settingsOf(options: object): CrawlerSettings {
  const checked = withDoorSettings(check.checkOptions(shape, options), options);
  const { routes, follow, extraSitemaps } = checked;
  const rival = routes && (['select', 'each', 'follow', 'body', 'mapper'] as const).find((name) => checked[name]);
  if (rival) throw new CrawlError('ERR_INVALID_OPTION', `\`${rival}\` is for crawls without \`routes\`.`);
  if (routes && !routes.sitemap && (checked.sitemaps || extraSitemaps.length > 0)) {
    throw new CrawlError('ERR_INVALID_OPTION', 'Sitemaps feed the route named "sitemap", and `routes` has none.');
  }
  checkSelectors(checked);
  // Where the user says what to follow, nothing else is fetched, and it need not lie in the seed's folder.
  const isGuided = routes !== undefined || follow !== undefined;
  const sitemaps = checked.sitemaps ?? (!isGuided || routes?.sitemap !== undefined);
  return { ...checked, scope: checked.scope ?? (isGuided ? 'host' : 'prefix'), sitemaps };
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
      const events = this as Events as Events & { stop(): void };
      const consumer = routes ? new Router(routes, plan.settings, events) : rowConsumer(plan.settings);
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
