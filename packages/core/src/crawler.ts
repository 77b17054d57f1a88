import { EventEmitter } from 'node:events';
import { Writable } from 'node:stream';
import { check, withRobotsToken } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { type Consumer, everyLink, wantsText } from './consumer.js';
import type { CrawlEvents } from './events.js';
import { type CommonOptions, commonShape, type Settings, signalSchema } from './options.js';
import { type Destination, openSink, type Sink } from './output/sink.js';
import { Run } from './run.js';
import type { Seeds } from './seeds.js';
import type { Progress, Summary } from './summary.js';

interface OutputOptions {
  /** Where the rows go, as JSON Lines. */
  out?: Destination;
  /** Where each URL that is not fetched goes, with its reason. */
  skipped?: Destination;
}

export interface CrawlerOptions extends CommonOptions, OutputOptions {}

const destination = z.optional(
  check.expect<Destination>(
    'a path or a writable stream',
    (value) => value instanceof Writable || (typeof value === 'string' && value !== ''),
  ),
);

/** A crawl that runs by itself and writes its rows out. */
export class Crawler extends EventEmitter<CrawlEvents> {
  /** The options with their defaults filled in. */
  readonly settings: Readonly<Settings & OutputOptions>;
  #run: Run | undefined;

  constructor(options?: CrawlerOptions) {
    super();
    this.settings = withRobotsToken(
      check.checkOptions({ ...commonShape, out: destination, skipped: destination }, options),
    );
  }

  /** An abort ends the run at once. Like `stop`, it gives a summary that says `stopped`. */
  async run(seeds: Seeds, options?: { signal?: AbortSignal }): Promise<Summary> {
    const { signal } = check.checkOptions({ signal: signalSchema }, options);
    const { settings } = this;
    const run = new Run(seeds, settings, this);
    this.#run = run;
    const consumer: Consumer = {
      wantsBody: wantsText(settings),
      consume: (visit) => ({ found: everyLink(visit), items: settings.out ? [JSON.stringify(visit.page)] : [] }),
    };

    let out: Sink | undefined;
    let skipped: Sink | undefined;
    try {
      skipped = settings.skipped ? await openSink(settings.skipped) : undefined;
      out = settings.out ? await openSink(settings.out) : undefined;
      const write = skipped?.write;
      const skips = write && ((rows: object[]) => write(rows.map((row) => JSON.stringify(row))));
      return await run.execute(consumer, { items: out?.write, skips }, signal);
    } finally {
      await Promise.all([out?.close(), skipped?.close()]);
    }
  }

  /** Finishes the work in hand and starts no more. */
  stop(): void {
    this.#run?.stop();
  }

  progress(): Progress {
    return this.#run?.progress() ?? { pages: 0, failed: 0, queued: 0, inFlight: 0 };
  }
}

export function createCrawler(options?: CrawlerOptions): Crawler {
  return new Crawler(options);
}
