import { CrawlError, withinTime } from '@mannerly/fetcher';
import type { FrontierRequest } from '@mannerly/scheduler';
import PQueue from 'p-queue';
import { causedBy } from '../caused-by.js';
import { type Consumer, type Harvest, isSuccess, statusError, type Visit } from '../consumer.js';
import { refuseStoredSecrets } from '../credentials.js';
import type { Events } from '../events.js';
import type { Settings } from '../options.js';
import type { RenderMode } from '../render/options.js';
import type { RequestSpec } from '../request.js';
import { digest } from '../url/identity.js';
import { contextFor, type Wishes } from './context.js';
import { Files } from './files.js';
import type { Handler, Routes } from './types.js';

export interface RouterSettings extends Settings {
  handlerConcurrency: number;
  handlerTimeoutMs: number;
  files?: string;
  maxFileBytes: number;
}

interface Entry {
  handler: Handler;
  statuses: readonly number[];
  version: string;
  render?: RenderMode;
}

const failed = (error: CrawlError, retry = false): Harvest => ({ follows: [], items: [], error, retry });

function tooSlow(limitMs: number): CrawlError {
  const message = `The handler did not return within ${limitMs / 1000} s; \`handlerTimeoutMs\` sets the limit.`;
  return new CrawlError('ERR_HANDLER_TIMEOUT', message);
}

/** The consumer that hands each page to the handler of its route. */
export class Router implements Consumer {
  readonly width: number;
  readonly judgesByItems = true;
  readonly usesTabs = true;
  readonly sitemapRoute = 'sitemap';
  readonly #routes = new Map<string, Entry>();
  readonly #settings: RouterSettings;
  readonly #events: Events;
  readonly #stop: () => void;
  readonly #queue: PQueue;
  readonly #files: Files | undefined;

  constructor(routes: Routes, settings: RouterSettings, events: Events, stop: () => void) {
    for (const [name, route] of Object.entries(routes)) {
      const {
        handler,
        statuses = [],
        render = settings.render,
      } = typeof route === 'function' ? { handler: route } : route;
      this.#routes.set(name, { handler, statuses, render, version: digest(`${settings.parser} ${handler}`) });
    }
    // A crawl of sitemaps alone needs no handler for its seeds, which only lead to robots.txt.
    if ('sitemap' in routes && !('default' in routes))
      this.#routes.set('default', { handler() {}, statuses: [], version: '' });
    this.width = settings.handlerConcurrency;
    this.#settings = settings;
    this.#events = events;
    this.#stop = stop;
    this.#queue = new PQueue({ concurrency: settings.handlerConcurrency });
    this.#files = settings.files ? new Files(settings.files, settings) : undefined;
  }

  versionFor({ route = 'default' }: FrontierRequest): string {
    return this.#routes.get(route)?.version ?? '';
  }

  get renders(): boolean {
    return [...this.#routes.values()].some(({ render }) => render);
  }

  renderModeFor({ route = 'default' }: FrontierRequest): RenderMode {
    return this.#routes.get(route)?.render ?? false;
  }

  checkSeed(seed: RequestSpec | undefined): void {
    this.#entryFor(seed?.route);
  }

  #entryFor(name = 'default'): Entry {
    const entry = this.#routes.get(name);
    if (entry) return entry;
    throw new CrawlError(
      'ERR_INVALID_REQUEST',
      `There is no route "${name}". The routes are: ${[...this.#routes.keys()].join(', ')}.`,
    );
  }

  /** Only what a handler follows is fetched, so a body of any type is wanted. */
  wantsBody(): boolean {
    return true;
  }

  async consume(visit: Visit): Promise<Harvest> {
    const { page, request, signal } = visit;
    if (page.error) return { follows: [], items: [] };
    const wishes: Wishes = { follows: [], items: [], downloads: [], retry: false };
    try {
      const { handler, statuses } = this.#entryFor(request.route);
      if (!isSuccess(page.status) && !statuses.includes(page.status)) return failed(statusError(page.status));
      await this.#call(handler, visit, wishes);
    } catch (cause) {
      signal.throwIfAborted();
      const isLate = cause instanceof CrawlError && cause.code === 'ERR_HANDLER_TIMEOUT';
      return failed(isLate ? cause : causedBy('ERR_HANDLER', 'The handler threw', cause));
    }

    // The error stands only if the page has no tries left.
    if (wishes.retry)
      return failed(new CrawlError('ERR_HANDLER', 'The handler asked for more tries than `retries` allows.'), true);
    // No browser is kept waiting while files download.
    if (visit.opened) await visit.opened.close();
    const { follows, items, downloads } = wishes;
    return { follows, items, error: await this.#files?.saveAll(downloads, visit) };
  }

  async #call(handler: Handler, visit: Visit, wishes: Wishes): Promise<void> {
    let phase: 'running' | 'returned' | 'over' = 'running';
    let control: AbortController | undefined;
    const context = contextFor(visit, wishes, {
      files: this.#files,
      signal() {
        control ??= new AbortController();
        if (phase === 'over') control.abort();
        return control.signal;
      },
      checkFollow: (request) => {
        this.#entryFor(request.route);
        refuseStoredSecrets(request, this.#settings);
      },
      accepts: () => {
        if (phase !== 'returned') return phase === 'running';
        phase = 'over';
        const message =
          'The handler followed or emitted after it had returned, which counts for nothing. Is an await missing?';
        this.#events.announce('warning', { url: visit.page.url, code: 'ERR_HANDLER', message });
        return false;
      },
      stop: this.#stop,
    });

    try {
      await this.#queue.add(() => {
        visit.signal.throwIfAborted();
        return this.#inTime(handler(context), visit.signal);
      });
      phase = 'returned';
    } catch (error) {
      phase = 'over';
      control?.abort(error);
      throw error;
    }
  }

  /** p-queue's own time limit builds an error for each task, which costs as much as a small page. */
  async #inTime(returned: unknown, signal: AbortSignal): Promise<void> {
    if (returned === undefined) return;
    const { handlerTimeoutMs } = this.#settings;
    await withinTime(Promise.resolve(returned), handlerTimeoutMs, () => tooSlow(handlerTimeoutMs), signal);
  }
}
