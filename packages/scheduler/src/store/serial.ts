import { StoreError } from './database.js';

/** Runs a connection's work one piece at a time, in the order in which it was handed in. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  run<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#isClosed ? Promise.reject(new StoreError('it is closed')) : this.#last.then(work);
    this.#last = result.catch(() => {});
    return result.catch((cause) => {
      throw cause instanceof StoreError ? cause : new StoreError(cause.message, { cause });
    });
  }

  /** Runs `work` as the last. */
  close(work: () => Promise<void>): Promise<void> {
    if (this.#isClosed) return Promise.resolve();
    const closed = this.run(work);
    this.#isClosed = true;
    return closed;
  }
}
