import { CrawlError } from '@mannerly/fetcher';
import type { FrontierRequest, Notes } from '@mannerly/scheduler';

/** One lapse befalls every request that a process had in hand, so it says little about any of them. */
const LAPSES_TO_SUSPECT = 2;
const TRIES_WHEN_SUSPECTED = 2;

/** Finds the page that takes down each process that reads it. Suspects are read one at a time, each noted first. */
export class Stalls {
  readonly #notes: Notes;
  #last: Promise<unknown> = Promise.resolve();

  constructor(notes: Notes) {
    this.#notes = notes;
  }

  watch<T>(request: FrontierRequest, read: () => Promise<T>, giveUp: (error: CrawlError) => Promise<T>): Promise<T> {
    if ((request.lapses ?? 0) < LAPSES_TO_SUSPECT) return read();
    const name = `stalls ${request.key}`;
    const result = this.#last.then(async () => {
      const tries = (await this.#notes.get<number>(name)) ?? 0;
      const isHopeless = tries >= TRIES_WHEN_SUSPECTED;
      await this.#notes.put(name, isHopeless ? 0 : tries + 1);
      if (isHopeless)
        return giveUp(new CrawlError('ERR_STALLED', 'Each process that read this page died or stalled on it.'));
      return read().finally(() => this.#notes.put(name, 0));
    });
    this.#last = result.catch(() => {});
    return result;
  }
}
