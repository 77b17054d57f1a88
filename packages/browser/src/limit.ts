import { abortable } from '@mannerly/fetcher';

/** For calls that a stuck browser never answers. Rejects with a `TimeoutError`. */
export async function atMost<T>(ms: number, work: Promise<T>): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new DOMException('Chromium does not answer.', 'TimeoutError')), ms);
  return abortable(work, limit.signal).finally(() => clearTimeout(timer));
}

/** Playwright's messages go on with a log of the call. */
export function firstLineOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';
}
