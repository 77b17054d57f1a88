import { onAbort } from './abortable.js';
import type { Deferral, Turn, TurnRequest } from './turn.js';

/** A request in its host's line. */
export class Waiter {
  readonly request: TurnRequest;
  readonly #resolve: (answer?: Turn | Deferral) => void;
  readonly #reject: (reason: unknown) => void;
  #isWaiting = true;
  #stopListening: (() => void) | undefined;

  constructor(request: TurnRequest, resolve: (answer?: Turn | Deferral) => void, reject: (reason: unknown) => void) {
    this.request = request;
    this.#resolve = resolve;
    this.#reject = reject;
  }

  /** To be called after the first dispatch, since a listener costs more than a turn that needs no wait. */
  whenAborted(leaveLine: () => void): void {
    const { signal } = this.request;
    if (!signal || !this.#isWaiting) return;
    this.#stopListening = onAbort(signal, () => {
      this.cancel(signal.reason);
      leaveLine();
    });
  }

  /** With no answer it starts over, as its host has left this process. */
  settle(answer?: Turn | Deferral): void {
    this.#stopWaiting();
    this.#resolve(answer);
  }

  cancel(reason: unknown): void {
    this.#stopWaiting();
    this.#reject(reason);
  }

  #stopWaiting(): void {
    this.#isWaiting = false;
    this.#stopListening?.();
  }
}
