import type { Statement, Verdict } from '@mannerly/robots';

const MESSAGES = {
  robots: 'robots.txt disallows it.',
  reserved: 'Its site reserves it from the `purpose`.',
  deferred: 'Its host cannot be asked for now.',
  scope: 'It is outside the scope; `scope` widens it.',
  excluded: '`include` or `exclude` leaves it out.',
  depth: 'It is deeper than `maxDepth`.',
  nofollow: 'The page that links to it says nofollow. If the site is yours, `robots` lifts that.',
  trap: 'It looks like one of an endless series: it repeats itself, or is over 2,048 characters long.',
  limit: '`maxPages` was reached first.',
  duplicate: 'It leads to a page that has a row already.',
  invalid: 'It is not a valid URL.',
} as const;

export const SKIP_REASONS = Object.keys(MESSAGES) as SkipReason[];
export type SkipReason = keyof typeof MESSAGES;

/** A URL that was not fetched, and why. */
export interface Skip {
  url: string;
  reason: SkipReason;
  message: string;
  /** The page, sitemap or redirect that led to it. */
  referrer?: string;
  /** For `robots`: the line that closed it, and its group. */
  rule?: Verdict['rule'];
  group?: Verdict['group'];
  /** For `reserved`: the line, header, entry or tag that says so. */
  statement?: Statement;
  /** For `deferred`: when to try again, in ISO 8601. */
  notBefore?: string;
}

export function skipOf(request: { url: string; referrer?: string; redirects?: string[] }, reason: SkipReason): Skip {
  return {
    url: request.url,
    reason,
    message: MESSAGES[reason],
    referrer: request.redirects?.at(-1) ?? request.referrer,
  };
}
