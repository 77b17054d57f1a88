import type { Verdict } from '@mannerly/robots';
import type { Deferral, WaitReason } from '@mannerly/scheduler';
import type { CrawlError } from './errors.js';
import type { DoorResponse } from './message.js';

export interface Answered {
  kind: 'answered';
  response: DoorResponse;
}

export interface Disallowed {
  kind: 'disallowed';
  verdict: Verdict;
  message: string;
}

export interface Deferred {
  kind: 'deferred';
  /** Epoch milliseconds. */
  notBefore: number;
  message: string;
}

export interface Failed {
  kind: 'failed';
  error: CrawlError;
}

/** How one hop ended. Only an abort, or a fault of the state, is thrown. */
export type Outcome = Answered | Disallowed | Deferred | Failed;

export function disallowed({ origin }: URL, verdict: Verdict): Disallowed {
  const { rule } = verdict;
  const line = rule ? ` (line ${rule.line}: Disallow: ${rule.pattern})` : '';
  const remedy = 'If the site is yours, or you have its leave, supply its rules with `robots`.';
  return { kind: 'disallowed', verdict, message: `${origin}/robots.txt disallows it${line}. ${remedy}` };
}

const WAIT_CAUSES: Record<WaitReason, string> = {
  delay: 'has too many requests waiting',
  'crawl-delay': 'asks for a long gap in its robots.txt',
  'back-off': 'is failing, and is being given a rest',
  'retry-after': 'asked for a pause',
  failures: 'failed ten times in a row',
  'visit-time': 'takes visits only at the hours in its robots.txt',
};

/** The latest time that a `Date` can print in its usual form. */
const LAST_MOMENT = Date.UTC(9999, 11, 31);

export function deferred({ hostname }: URL, { untilMs, why }: Deferral): Deferred {
  const notBefore = Math.min(Math.ceil(untilMs), LAST_MOMENT);
  const until = new Date(notBefore).toISOString();
  const message = `${hostname} ${WAIT_CAUSES[why]}. Its next turn, at ${until}, is further off than \`maxWaitMs\` allows.`;
  return { kind: 'deferred', notBefore, message };
}
