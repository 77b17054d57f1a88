/** What must be remembered about a host to stay polite to it. Times are epoch milliseconds. */
export interface Pace {
  /** When the last request left or the last answer ended, whichever is later. */
  lastAt: number;
  /** Each of the host's origins that states a gap in its robots.txt. */
  statedGaps: readonly { origin: string; ms: number }[];
  backoffMs: number;
  pausedUntil: number;
  pausedFor: 'retry-after' | 'failures';
  /** Stored as true while a process uses the host, so that its successor can tell that `lastAt` is stale. */
  inUse: boolean;
}

/** The user's own limits for a host. A site can tighten them but never loosen them. */
export interface HostLimits {
  delayMs: number;
  hostConcurrency: number;
}

/** What one origin's robots.txt says about time. */
export interface SiteTiming {
  gapMs(now: number): number;
  /** `now`, or the start of the next window in which visits are welcome. */
  opensAt(now: number): number;
}

export type WaitReason = 'delay' | 'crawl-delay' | 'back-off' | 'retry-after' | 'failures' | 'visit-time' | 'elsewhere';

export interface Wait {
  untilMs: number;
  why: WaitReason;
}

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
const NEGLIGIBLE_BACKOFF_MS = 100;
/** The clock counts whole milliseconds, so a wait of exactly its length could end a fraction early. */
export const CLOCK_TICK_MS = 1;

export function newPace(): Pace {
  return { lastAt: 0, statedGaps: [], backoffMs: 0, pausedUntil: 0, pausedFor: 'retry-after', inUse: false };
}

function statedGapMs(pace: Pace): number {
  let longest = 0;
  for (const { ms } of pace.statedGaps) longest = Math.max(longest, ms);
  return longest;
}

export function statesGap(pace: Pace): boolean {
  return statedGapMs(pace) > 0;
}

export function gapMs(pace: Pace, limits: HostLimits): number {
  return Math.max(limits.delayMs, statedGapMs(pace), pace.backoffMs);
}

/** A host that states a gap or is in trouble gets one request at a time. */
export function concurrencyOf(pace: Pace, limits: HostLimits): number {
  return pace.backoffMs > 0 || statesGap(pace) ? 1 : limits.hostConcurrency;
}

export function pauseOf(pace: Pace): Wait {
  return { untilMs: pace.pausedUntil, why: pace.pausedFor };
}

/** When the host may next be asked for a page, and what holds it until then. */
export function waitOf(pace: Pace, limits: HostLimits, timing: SiteTiming, now: number): Wait {
  const gap = gapMs(pace, limits);
  const gapEndsAt = gap > 0 ? pace.lastAt + gap + CLOCK_TICK_MS : 0;
  const readyAt = Math.max(now, gapEndsAt, pace.pausedUntil);
  const opensAt = timing.opensAt(readyAt);
  if (opensAt > readyAt) return { untilMs: opensAt, why: 'visit-time' };
  if (pace.pausedUntil > gapEndsAt) return pauseOf(pace);
  if (gap === limits.delayMs) return { untilMs: gapEndsAt, why: 'delay' };
  return { untilMs: gapEndsAt, why: gap === pace.backoffMs ? 'back-off' : 'crawl-delay' };
}

export function backoffAfterFailure(backoffMs: number): number {
  return Math.min(MAX_BACKOFF_MS, Math.max(FIRST_BACKOFF_MS, backoffMs * 2));
}

export function backoffAfterSuccess(backoffMs: number): number {
  return backoffMs / 2 < NEGLIGIBLE_BACKOFF_MS ? 0 : backoffMs / 2;
}
