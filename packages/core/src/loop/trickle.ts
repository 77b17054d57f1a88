const PER_TURN = 2;
/** Past this, pages arrive faster than they are read, and reading must catch up. */
const MAX_WAITING = 512;

/**
 * Lets a few callers through in each turn of the event loop. When hundreds of answers arrive together, each host's
 * gap then starts as its answer comes in, not after all the pages ahead of it have been read and stored.
 */
export class Trickle {
  readonly #waiting: (() => void)[] = [];
  #passed = 0;

  get waiting(): number {
    return this.#waiting.length;
  }

  pass(): Promise<void> | undefined {
    if (this.#passed === 0) setImmediate(this.#nextTurn);
    if (++this.#passed <= PER_TURN) return undefined;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  readonly #nextTurn = (): void => {
    for (const resolve of this.#waiting.splice(0, Math.max(PER_TURN, this.waiting - MAX_WAITING))) resolve();
    if (this.#waiting.length > 0) setImmediate(this.#nextTurn);
    else this.#passed = 0;
  };
}
