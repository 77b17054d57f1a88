import { matches } from './pattern.js';
import type { Rule } from './rules.js';
import { BitSearch } from './search.js';

/** Until this many characters have been searched, indexing the target costs more than it saves. */
const WORTH_INDEXING = 50_000;

/** The rules in one slot of the table, as a chain. */
interface Filed {
  readonly rule: Rule;
  readonly next: Filed | undefined;
}

/**
 * Rules filed under a hash of the text before their first `*`. One pass over a target gives the hash of each of its
 * prefixes, so only rules that might match are tried. A collision costs one more try, never a wrong verdict.
 */
export class Matcher {
  /** Sized once, which makes it several times as quick to fill as a Map. */
  readonly #slots: (Filed | undefined)[];
  /** True at each length that some prefix has. */
  readonly #hasLength: boolean[] = [];

  constructor(rules: readonly Rule[]) {
    this.#slots = new Array(1 << (32 - Math.clz32(rules.length)));
    for (const rule of rules) {
      const { prefix } = rule.pattern;
      const slot = this.#slotOf(hashOf(prefix));
      this.#slots[slot] = { rule, next: this.#slots[slot] };
      this.#hasLength[prefix.length] = true;
    }
  }

  /** The rules that are worth trying, among them all that match. */
  candidates(target: string): Rule[] {
    const found: Rule[] = [];
    const longest = Math.min(target.length, this.#hasLength.length - 1);
    for (let length = 0, hash = 0; length <= longest; length++) {
      if (length > 0) hash = extendHash(hash, target.charCodeAt(length - 1));
      if (!this.#hasLength[length]) continue;
      for (let filed = this.#slots[this.#slotOf(hash)]; filed; filed = filed.next) {
        if (filed.rule.pattern.prefix.length === length) found.push(filed.rule);
      }
    }
    return found;
  }

  strongest(target: string): Rule | undefined {
    const candidates = this.candidates(target);
    const search = candidates.length * target.length > WORTH_INDEXING ? new BitSearch(target) : target;
    let winner: Rule | undefined;
    for (const rule of candidates) {
      if ((!winner || outranks(rule, winner)) && matches(rule.pattern, target, search)) winner = rule;
    }
    return winner;
  }

  /** Every rule that matches, the strongest first. */
  matching(target: string): Rule[] {
    const search = new BitSearch(target);
    const found = this.candidates(target).filter(({ pattern }) => matches(pattern, target, search));
    return found.sort((a, b) => (outranks(a, b) ? -1 : 1));
  }

  #slotOf(hash: number): number {
    return (hash ^ (hash >>> 15)) & (this.#slots.length - 1);
  }
}

/** RFC 9309 §2.2.2: the longer pattern, then Allow. Between equals, the earlier line is the one reported. */
export function outranks(rule: Rule, other: Rule): boolean {
  if (rule.pattern.length !== other.pattern.length) return rule.pattern.length > other.pattern.length;
  return rule.type === other.type ? rule.line < other.line : rule.type === 'allow';
}

/** One step of FNV-1a. */
const extendHash = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
  return hash;
}
