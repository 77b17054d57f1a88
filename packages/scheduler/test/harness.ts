import { type HostLimits, memoryRecords, Scheduler, type SiteTiming } from '@mannerly/scheduler';
import { afterEach, beforeEach, vi } from 'vitest';

export const START = Date.UTC(2030, 0, 1);
export const elapsed = () => Date.now() - START;
export const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
export const stating = (gapMs: number): SiteTiming => ({ gapMs: () => gapMs, opensAt: (now) => now });
export const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, i) => make(i));

export function useFakeClock() {
  beforeEach(() => void vi.useFakeTimers({ now: START, toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
  afterEach(() => void vi.useRealTimers());
}

type Options = Partial<HostLimits & ConstructorParameters<typeof Scheduler>[0]>;

export function setUp({ delayMs = 0, hostConcurrency = 1, ...options }: Options = {}) {
  const { records = memoryRecords() } = options;
  const limitsFor = () => ({ delayMs, hostConcurrency });
  const scheduler = new Scheduler({ concurrency: 1024, limitsFor, ...options, records });

  const turn = (address: string, request = {}) =>
    scheduler.turn({ url: new URL(`https://${address}`), timing: stating(0), maxWaitMs: 300_000, ...request });

  /** Uses a turn. Resolves to the time at which it was granted, or to the deferral. */
  async function visit(address: string, { takesMs = 0, outcome = 'success', pauseMs = 0, ...request } = {}) {
    const answer = await turn(address, request);
    if (answer.kind === 'deferred') return { why: answer.why, until: answer.untilMs - START };
    const grantedAt = elapsed();
    if (takesMs) await new Promise((resolve) => setTimeout(resolve, takesMs));
    if (pauseMs) await answer.pause(pauseMs);
    answer.end(outcome);
    return grantedAt;
  }

  return { scheduler, records, turn, visit };
}

/** Runs the clock until nothing waits. */
export async function finish<T>(visits: Promise<T>[]): Promise<T[]> {
  const [results] = await Promise.all([Promise.all(visits), vi.runAllTimersAsync()]);
  return results;
}
