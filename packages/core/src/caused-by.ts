import { CrawlError, type ErrorCode } from '@mannerly/fetcher';

/** Wraps what the user's code or the system threw, which need not be an Error. */
export function causedBy(code: ErrorCode, what: string, cause: unknown): CrawlError {
  const why = cause instanceof Error ? cause.message : String(cause);
  return new CrawlError(code, `${what}: ${why.replace(/\.$/, '')}.`, { cause });
}
