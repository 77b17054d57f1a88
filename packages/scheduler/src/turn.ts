import type { SiteTiming, Wait } from './pace.js';

export interface TurnRequest {
  url: URL;
  /** The origin's rules. Only the request for robots.txt itself has none, and it alone skips the gap. */
  timing: SiteTiming | undefined;
  maxWaitMs: number;
  /** A crawl's requests yield to direct callers. */
  background?: boolean;
  signal?: AbortSignal;
}

/** `failure` feeds the back-off, `neutral` says nothing about the host's health, `unused` means nothing was sent. */
export type TurnOutcome = 'success' | 'failure' | 'neutral' | 'unused';

/** Leave to send one request. */
export interface Turn {
  kind: 'turn';
  /** The gap that was in force when it was granted. robots.txt itself has none. */
  gapMs: number | undefined;
  /** Stops the whole host for this long. Resolves once the pause is stored. */
  pause(ms: number): Promise<void>;
  end(outcome: TurnOutcome): void;
}

/** The turn lies further off than the caller will wait. */
export interface Deferral extends Wait {
  kind: 'deferred';
}

export interface Waiter {
  request: TurnRequest;
  settle(answer: Turn | Deferral): void;
  cancel(reason: unknown): void;
}
