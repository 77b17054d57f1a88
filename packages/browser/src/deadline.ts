import { abortable, withinTime } from '@mannerly/fetcher';

const TICK_MS = 20;

export class Overdue extends Error {}

interface Patience {
  timeoutMs: number;
  /** How long the clock may stand still in all. */
  maxWaitMs: number;
  isHeldUp(): boolean;
  signal: AbortSignal;
}

/** Rejects with `Overdue` when the time is up. The clock stands still while the page only waits for turns. */
export async function beforeDeadline<T>(patience: Patience, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const startedAt = performance.now();
  let tickedAt = startedAt;
  let heldUpMs = 0;
  const clock = setInterval(() => {
    const now = performance.now();
    if (patience.isHeldUp()) heldUpMs = Math.min(heldUpMs + now - tickedAt, patience.maxWaitMs);
    tickedAt = now;
    if (now - startedAt - heldUpMs >= patience.timeoutMs) deadline.abort(new Overdue());
  }, TICK_MS);
  const signal = AbortSignal.any([patience.signal, deadline.signal]);
  try {
    return await abortable(work(signal), signal);
  } finally {
    clearInterval(clock);
  }
}

/** For calls that a stuck browser never answers. Rejects with a `TimeoutError`. */
export function atMost<T>(ms: number, work: Promise<T>): Promise<T> {
  return withinTime(work, ms, () => new DOMException('Chromium does not answer.', 'TimeoutError'));
}
