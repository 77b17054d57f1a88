import type { Statement, Verdict } from '@mannerly/robots';
import type { Deferral, WaitReason } from '@mannerly/scheduler';
import { CrawlError, isTransient } from './errors.js';
import { type DoorResponse, isTrouble } from './message.js';
import type { Purpose } from './purpose.js';

export interface Answered {
  kind: 'answered';
  response: DoorResponse;
}

export interface Disallowed {
  kind: 'disallowed';
  verdict: Verdict;
  message: string;
}

export interface Reserved {
  kind: 'reserved';
  purpose: Purpose;
  statement: Statement;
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
export type Outcome = Answered | Disallowed | Reserved | Deferred | Failed;

export function disallowed({ origin }: URL, verdict: Verdict): Disallowed {
  const { rule } = verdict;
  const line = rule ? ` (line ${rule.line}: Disallow: ${rule.pattern})` : '';
  const remedy = 'If the site is yours, or you have its leave, supply its rules with `robots`.';
  return { kind: 'disallowed', verdict, message: `${origin}/robots.txt disallows it${line}. ${remedy}` };
}

const SOURCES: Record<Statement['source'], string> = {
  'robots.txt': 'its robots.txt',
  'tdmrep.json': 'its /.well-known/tdmrep.json',
  header: 'a header',
  meta: 'a meta tag',
};

export function reserved({ origin }: URL, purpose: Purpose, statement: Statement): Reserved {
  const { source, line, text } = statement;
  const where = `${SOURCES[source]} (${line ? `line ${line}: ` : ''}${text})`;
  const message = `${origin} reserves it from the \`purpose\` ${purpose} in ${where}.`;
  return { kind: 'reserved', purpose, statement, message };
}

const WAIT_CAUSES: Record<WaitReason, string> = {
  delay: 'has too many requests waiting',
  'crawl-delay': 'asks for a long gap in its robots.txt',
  'back-off': 'is failing, and is being given a rest',
  'retry-after': 'asked for a pause',
  failures: 'failed ten times in a row',
  elsewhere: 'is in use by another process',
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

/** robots.txt closes the URL. */
export class DisallowedError extends CrawlError {
  readonly rule: Verdict['rule'];

  constructor({ message, verdict }: Disallowed) {
    super('ERR_ROBOTS_DISALLOWED', message);
    this.rule = verdict.rule;
  }
}

/** The site reserves the content from the purpose that was stated. */
export class ReservedError extends CrawlError {
  readonly purpose: Purpose;
  readonly scheme: Statement['scheme'];
  /** The line, header, entry or tag that says so. */
  readonly statement: Statement;

  constructor({ message, purpose, statement }: Reserved) {
    super('ERR_RESERVED', message);
    this.purpose = purpose;
    this.scheme = statement.scheme;
    this.statement = statement;
  }
}

/** The host cannot be asked for now. */
export class DeferredError extends CrawlError {
  readonly notBefore: Date;

  constructor({ message, notBefore }: Deferred) {
    super('ERR_DEFERRED', message);
    this.notBefore = new Date(notBefore);
  }
}

/** For callers that throw what is not an answer. */
export function errorOf(outcome: Exclude<Outcome, Answered>): CrawlError {
  if (outcome.kind === 'reserved') return new ReservedError(outcome);
  if (outcome.kind === 'failed') return outcome.error;
  return outcome.kind === 'deferred' ? new DeferredError(outcome) : new DisallowedError(outcome);
}

/** Whether the same request, sent again, could end better. */
export function isWorthRetrying(outcome: Outcome): boolean {
  if (outcome.kind === 'failed') return isTransient(outcome.error);
  return outcome.kind === 'answered' && isTrouble(outcome.response.status);
}
