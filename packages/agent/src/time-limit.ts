import { Script } from 'node:vm';

/** The time limits in force, by the signal that each aborts. */
const limits = new WeakMap<AbortSignal, { endsAt: number; end(): void }>();

/** Runs work that gathers results as it goes, and tells whether it ended in time. An abort of `signal` is thrown. */
export async function endsWithin(
  timeMs: number | undefined,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<boolean> {
  signal?.throwIfAborted();
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = timeMs === undefined ? undefined : setTimeout(end, timeMs);
  if (timeMs !== undefined) limits.set(ending.signal, { endsAt: performance.now() + timeMs, end });
  signal?.addEventListener('abort', end);
  try {
    await work(ending.signal);
    return true;
  } catch (error) {
    signal?.throwIfAborted();
    if (!ending.signal.aborted) throw error;
    return false;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
  }
}

/**
 * No timer fires while the thread is busy, so this has V8 stop synchronous work at the time limit of a signal from
 * `endsWithin`. It stops at any point and runs no `finally`, so the work must change no shared state and load no module.
 */
export function interruptible<Result>(signal: AbortSignal | undefined, work: () => Result): Result {
  signal?.throwIfAborted();
  const limit = signal && limits.get(signal);
  if (!limit) return work();
  const timeout = Math.max(1, Math.ceil(limit.endsAt - performance.now()));
  try {
    return new Script('work()').runInNewContext({ work }, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') limit.end();
    throw signal.reason ?? error;
  }
}
