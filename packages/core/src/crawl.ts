import { EventEmitter } from 'node:events';
import { setImmediate as nextTick } from 'node:timers/promises';
import { check, withRobotsToken } from '@mannerly/fetcher';
import { type Consumer, everyLink, wantsText } from './consumer.js';
import type { CrawlEvents } from './events.js';
import { Latch } from './loop/latch.js';
import { type CommonOptions, commonShape, type Settings, signalSchema } from './options.js';
import type { Page } from './page.js';
import { Run } from './run.js';
import type { Seeds } from './seeds.js';
import type { Progress, Summary } from './summary.js';

export interface CrawlOptions extends CommonOptions {
  /** Ends the crawl at once. The loop then throws the signal's reason. */
  signal?: AbortSignal;
}

/** A crawl that runs while it is iterated, and no faster. Leaving the loop ends it and releases everything. */
export class Crawl extends EventEmitter<CrawlEvents> implements AsyncIterable<Page> {
  /** Set once the loop has ended. */
  summary: Summary | undefined;
  readonly #run: Run;
  readonly #pages: AsyncGenerator<Page, void>;

  constructor(seeds: Seeds, options?: CrawlOptions) {
    super();
    const { signal, ...checked } = check.checkOptions({ ...commonShape, signal: signalSchema }, options);
    const settings = withRobotsToken(checked);
    this.#run = new Run(seeds, settings, this);
    this.#pages = this.#iterate(settings, signal);
  }

  progress(): Progress {
    return this.#run.progress();
  }

  [Symbol.asyncIterator](): AsyncGenerator<Page, void> {
    return this.#pages;
  }

  async *#iterate(settings: Settings, signal: AbortSignal | undefined): AsyncGenerator<Page, void> {
    const offers: { page: Page; done(): void }[] = [];
    const changed = new Latch();
    const consumer: Consumer = {
      wantsBody: wantsText(settings),
      async consume(visit) {
        await new Promise<void>((done) => {
          offers.push({ page: visit.page, done });
          changed.open();
        });
        return { found: everyLink(visit), items: [] };
      },
    };

    let running = true;
    const ended = this.#run.execute(consumer, {}, signal);
    const onEnd = () => {
      running = false;
      changed.open();
    };
    ended.then(onEnd, onEnd);

    try {
      while (running) {
        signal?.throwIfAborted();
        const offer = offers.shift();
        if (!offer) {
          await changed.wait();
          continue;
        }
        try {
          yield offer.page;
        } finally {
          offer.done();
        }
      }
      signal?.throwIfAborted();
    } finally {
      // The last page that was yielded still counts.
      if (running) await nextTick().then(() => this.#run.abort());
      this.summary = await ended;
    }
  }
}

/** Crawls from the seeds by their links and sitemaps, and yields each page, failed ones too. */
export function crawl(seeds: Seeds, options?: CrawlOptions): Crawl {
  return new Crawl(seeds, options);
}
