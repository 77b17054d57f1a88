import { matches } from './pattern.js';
import type { Rule } from './rules.js';

/** The rules that share a prefix, strongest first. */
interface Bucket {
  readonly prefix: string;
  readonly rules: Rule[];
  /** The bucket with the longest prefix that this one starts with. */
  readonly parent: Bucket | undefined;
}

/** Buckets in the order of their prefixes. */
export type RuleIndex = readonly Bucket[];

/** RFC 9309 §2.2.2: the longer pattern, then Allow. Between equals, the earlier line is the one reported. */
function strongestFirst(a: Rule, b: Rule): number {
  return (
    b.pattern.length - a.pattern.length || Number(b.type === 'allow') - Number(a.type === 'allow') || a.line - b.line
  );
}

function byPrefix(a: Rule, b: Rule): number {
  if (a.pattern.prefix === b.pattern.prefix) return strongestFirst(a, b);
  return a.pattern.prefix < b.pattern.prefix ? -1 : 1;
}

export function indexRules(rules: readonly Rule[]): RuleIndex {
  const buckets: Bucket[] = [];
  for (const rule of rules.toSorted(byPrefix)) {
    const { prefix } = rule.pattern;
    const last = buckets.at(-1);
    if (last?.prefix === prefix) last.rules.push(rule);
    else buckets.push({ prefix, rules: [rule], parent: enclosing(last, prefix) });
  }
  return buckets;
}

/** Tries only the rules whose prefix the target starts with. */
export function strongestMatch(index: RuleIndex, target: string): Rule | undefined {
  let winner: Rule | undefined;
  for (let bucket = enclosing(lastUpTo(index, target), target); bucket; bucket = bucket.parent) {
    for (const rule of bucket.rules) {
      if (winner && strongestFirst(winner, rule) <= 0) break;
      if (matches(rule.pattern, target)) winner = rule;
    }
  }
  return winner;
}

/** In sorted order, any prefix of a text is also a prefix of the last entry before it, so the parents hold them all. */
function enclosing(nearest: Bucket | undefined, text: string): Bucket | undefined {
  let bucket = nearest;
  while (bucket && !text.startsWith(bucket.prefix)) bucket = bucket.parent;
  return bucket;
}

function lastUpTo(index: RuleIndex, target: string): Bucket | undefined {
  let last: Bucket | undefined;
  let low = 0;
  let high = index.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const bucket = index[middle];
    if (bucket && bucket.prefix <= target) {
      last = bucket;
      low = middle + 1;
    } else high = middle;
  }
  return last;
}
