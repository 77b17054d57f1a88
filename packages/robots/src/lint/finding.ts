import { type Octets, toText } from '../octets.js';

export type Severity = 'error' | 'warning' | 'note';

export type FindingCode =
  | 'adsbot-not-covered'
  | 'bad-clean-param'
  | 'bad-encoding'
  | 'bad-pace'
  | 'blocked-resources'
  | 'blocks-everything'
  | 'confidential-path'
  | 'contradiction'
  | 'first-parameter-only'
  | 'group-misses-rules'
  | 'hash-in-rule'
  | 'html'
  | 'ignored-crawl-delay'
  | 'ignored-host'
  | 'ignored-noindex'
  | 'incomplete'
  | 'merged-groups'
  | 'missing-slash'
  | 'never-wins'
  | 'oversize'
  | 'raw-cyrillic'
  | 'regex-syntax'
  | 'relative-sitemap'
  | 'rule-before-group'
  | 'several-paths'
  | 'short-prefix'
  | 'typo'
  | 'unknown-line';

export interface Finding<Code extends string = string> {
  readonly code: Code;
  readonly severity: Severity;
  /** Counted from 1. Absent when the finding is about the whole file. */
  readonly line?: number;
  /** The effect of the mistake. */
  readonly message: string;
  readonly fix: string;
}

/** Lazy, so that a check stops once enough have been taken. */
export type Findings = Generator<Finding<FindingCode>>;

const MAX_QUOTED = 80;

/** A site's text in quotes, short, and with nothing in it that a terminal would act on or hide. */
export function quote(octets: Octets): string {
  const text = toText(octets.slice(0, MAX_QUOTED)).replace(/[\p{Cc}\p{Cf}]/gu, '\ufffd');
  return `"${text}${octets.length > MAX_QUOTED ? '…' : ''}"`;
}
