import { setImmediate as nextTick } from 'node:timers/promises';
import { check } from '@mannerly/fetcher';
import { Latch } from '@mannerly/scheduler';
import { type Consumer, everyLink, rendersAlike, wantsText } from './consumer.js';
import { Events } from './events.js';
import { withDoorSettings } from './exit.js';
import { type CommonOptions, commonShape, signalSchema } from './options.js';
import type { Page } from './page.js';
import { Run } from './run.js';
import type { Seeds } from './seeds.js';
import type { Progress, Summary } from './summary.js';

export interface CrawlOptions extends CommonOptions {
  /** Ends the crawl at once. The loop then throws the signal's reason. */
  signal?: AbortSignal;
}

/** A crawl that runs while it is iterated, and no faster. Leaving the loop ends it and releases everything. */
export class Crawl extends Events implements AsyncIterable<Page> {
  /** Set once the loop has ended. */
  summary: Summary | undefined;
  readonly #run: Run;
  readonly #pages: AsyncGenerator<Page, void>;
  /** Pages that wait for the loop. */
  readonly #offers: { page: Page; done(): void }[] = [];
  readonly #changed = new Latch();

  constructor(seeds: Seeds, options?: CrawlOptions) {
    super();
    const { signal, ...checked } = check.checkOptions({ ...commonShape, signal: signalSchema }, options);
    const settings = withDoorSettings(checked, options);
    const consumer: Consumer = {
      ...rendersAlike(settings),
      width: 1,
      judgesByItems: false,
      versionFor: () => '',
      wantsBody: wantsText(settings),
      consume: async ({ page }) => {
        await new Promise<void>((done) => {
          this.#offers.push({ page, done });
          this.#changed.open();
        });
        return { follows: everyLink(page, settings), items: [] };
      },
    };
    this.#run = new Run({ seeds, settings, consumer, events: this });
    this.#pages = this.#iterate(signal);
  }

  progress(): Progress {
    return this.#run.progress();
  }

  [Symbol.asyncIterator](): AsyncGenerator<Page, void> {
    return this.#pages;
  }

  async *#iterate(signal: AbortSignal | undefined): AsyncGenerator<Page, void> {
    let running = true;
    const ended = this.#run.execute(signal);
    const onEnd = () => {
      running = false;
      this.#changed.open();
    };
    ended.then(onEnd, onEnd);

    try {
      while (running) {
        signal?.throwIfAborted();
        const offer = this.#offers.shift();
        if (!offer) {
          await this.#changed.wait();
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
