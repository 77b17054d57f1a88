/** Bounds work that some files would make quadratic. It counts steps, not time, so every machine gives one answer. */
export class Budget {
  #steps: number;

  constructor(steps: number) {
    this.#steps = steps;
  }

  get isSpent(): boolean {
    return this.#steps < 0;
  }

  /** Whether there was enough left. */
  spend(steps: number): boolean {
    this.#steps -= steps;
    return !this.isSpent;
  }
}
