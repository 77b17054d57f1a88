/** A promise that is made only if someone waits, and is resolved for all of them at once. */
export class Latch {
  #promise: Promise<void> | undefined;
  #resolve: (() => void) | undefined;

  wait(): Promise<void> {
    this.#promise ??= new Promise((resolve) => {
      this.#resolve = resolve;
    });
    return this.#promise;
  }

  open(): void {
    this.#resolve?.();
    this.#promise = this.#resolve = undefined;
  }
}
