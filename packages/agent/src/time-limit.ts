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
