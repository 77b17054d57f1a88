import type Bottleneck from 'bottleneck';

/** The user's overall cap on requests. One permit is asked for at a time, so a stall cannot pile them up. */
export class Budget {
  readonly #spacingMs: number;
  #limiter: Promise<Bottleneck> | undefined;
  /** When the permit that was asked for should come. */
  dueAt: number | undefined;

  constructor(requestsPerMinute: number) {
    this.#spacingMs = 60_000 / requestsPerMinute;
  }

  /** Calls `spend` when the next request may leave. Does nothing while an earlier call waits. */
  ask(spend: () => void): void {
    if (this.dueAt !== undefined) return;
    this.dueAt = Date.now() + this.#spacingMs;
    this.#limiter ??= import('bottleneck').then(({ default: Limiter }) => new Limiter({ minTime: this.#spacingMs }));
    this.#limiter
      .then((limiter) => limiter.schedule(async () => {}))
      .then(
        () => {
          this.dueAt = undefined;
          spend();
        },
        // The only rejection is that of `close`.
        () => {},
      );
  }

  async close(): Promise<void> {
    await (await this.#limiter)?.stop();
  }
}
