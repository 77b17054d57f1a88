import { Latch } from '@mannerly/scheduler';

/** Counts answers that the consumer has yet to finish with, so that a slow consumer slows the fetching. */
export class Backlog {
  readonly #limit: number;
  readonly #drained = new Latch();
  #size = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get isFull(): boolean {
    return this.#size >= this.#limit;
  }

  readonly whileFull = (): Promise<void> | undefined => (this.isFull ? this.#drained.wait() : undefined);

  async during<T>(work: () => Promise<T>): Promise<T> {
    this.#size++;
    try {
      return await work();
    } finally {
      // Waking every host for each single place would cost more than the pages do.
      if (--this.#size <= this.#limit / 2) this.#drained.open();
    }
  }
}
