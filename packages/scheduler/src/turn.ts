import type { HostLimits, SiteTiming, Wait } from './pace.js';

export interface TurnRequest {
  url: URL;
  /** The origin's rules. Only the request for robots.txt itself has none, and it alone skips the gap. */
  timing: SiteTiming | undefined;
  maxWaitMs: number;
  /** In place of the scheduler's own, for a caller that shares it with others. */
  limits?: HostLimits;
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
  /** False once the lease that it was granted under has lapsed. To be asked just before the request leaves. */
  isValid(): boolean;
  /** Stops the whole host for this long. Resolves once the pause is stored. */
  pause(ms: number): Promise<void>;
  end(outcome: TurnOutcome): void;
}

/** The turn lies further off than the caller will wait. */
export interface Deferral extends Wait {
  kind: 'deferred';
}
