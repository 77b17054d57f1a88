import type { Counts, Store } from '@mannerly/scheduler';
import type { Events, Failure } from './events.js';
import type { Report } from './loop/visits.js';
import { skippedIn, toSkip } from './output/listings.js';
import type { Outputs } from './output/outputs.js';
import { type Summary, totalsOf } from './summary.js';

const FAILURES_IN_SUMMARY = 20;

interface RunEnd {
  counts: Counts;
  stopped: boolean;
  atLimit: boolean;
  earlier: number;
  elapsedMs: number;
}

/** Tells the user what has been stored: through the output, the events and the summary. */
export class Reporter {
  items = 0;
  readonly #events: Events;
  readonly #outputs: Outputs;
  readonly #failures: Failure[] = [];
  #notBefore: string | undefined;
  #firstProblem: string | undefined;

  constructor(events: Events, outputs: Outputs) {
    this.#events = events;
    this.#outputs = outputs;
  }

  async publish(reports: Report[], counts: Counts): Promise<void> {
    const events = this.#events;
    const items = reports.flatMap((report) => report.items ?? []);
    this.items += items.length;
    if (items.length > 0) await this.#outputs.write(items, counts);
    if (events.listenerCount('item') > 0) for (const item of items) events.announce('item', JSON.parse(item));

    for (const { skip, failure } of reports) {
      const problem = skip ?? failure;
      if (problem) this.#firstProblem ??= `${problem.url}: ${problem.message}`;
      if (skip?.notBefore && (!this.#notBefore || skip.notBefore < this.#notBefore)) this.#notBefore = skip.notBefore;
      if (skip) events.announce('skip', skip);
      if (failure && this.#failures.length < FAILURES_IN_SUMMARY) this.#failures.push(failure);
      if (failure) events.announce('failure', failure);
    }
  }

  /** A link that was left out can be let in later, by a shorter way or a wider scope, so these wait for the end. */
  async announceLeftOut(store: Store, atLimit: boolean): Promise<void> {
    if (this.#events.listenerCount('skip') === 0) return;
    for await (const found of skippedIn(store, atLimit)) {
      // A skip with a note was announced when it was committed.
      for (const each of found) if (!each.skip || !each.request.note) this.#events.announce('skip', toSkip(each));
    }
  }

  summary({ counts, stopped, atLimit, earlier, elapsedMs }: RunEnd): Summary {
    const totals = totalsOf(counts);
    if (atLimit && counts.queued > 0) totals.skipped.limit = counts.queued;
    const problem = this.#firstProblem ?? (stopped ? 'The crawl was stopped first.' : 'No URL gave an answer.');
    return {
      complete: atLimit || (!stopped && totals.deferred === 0),
      stopped,
      ...totals,
      earlier,
      items: this.items,
      failures: this.#failures,
      ...(this.#notBefore && { notBefore: this.#notBefore }),
      ...(totals.pages === 0 && { problem }),
      elapsedMs,
    };
  }
}
