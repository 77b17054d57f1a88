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
  readonly #prefixLengths: readonly number[];

  constructor(rules: readonly Rule[]) {
    this.#slots = new Array(2 << (32 - Math.clz32(rules.length)));
    const hasLength: boolean[] = [];
    for (const rule of rules) {
      const { prefix } = rule.pattern;
      const slot = this.#slotOf(extendHash(0, prefix, 0, prefix.length));
      this.#slots[slot] = { rule, next: this.#slots[slot] };
      hasLength[prefix.length] = true;
    }
    this.#prefixLengths = Object.keys(hasLength).map(Number);
  }

  strongest(target: string): Rule | undefined {
    let winner: Rule | undefined;
    let search: BitSearch | undefined;
    let charactersSearched = 0;
    let hash = 0;
    let hashed = 0;
    for (const length of this.#prefixLengths) {
      if (length > target.length) break;
      hash = extendHash(hash, target, hashed, length);
      hashed = length;
      for (let filed = this.#slots[this.#slotOf(hash)]; filed; filed = filed.next) {
        const { rule } = filed;
        if (rule.pattern.prefix.length !== length || (winner && !outranks(rule, winner))) continue;
        charactersSearched += target.length;
        if (charactersSearched > WORTH_INDEXING) search ??= new BitSearch(target);
        if (matches(rule.pattern, target, search)) winner = rule;
      }
    }
    return winner;
  }

  /** The rules that `strongest` may try, among them all that match. */
  candidates(target: string): Rule[] {
    const rules: Rule[] = [];
    let hash = 0;
    let hashed = 0;
    for (const length of this.#prefixLengths) {
      if (length > target.length) break;
      hash = extendHash(hash, target, hashed, length);
      hashed = length;
      for (let filed = this.#slots[this.#slotOf(hash)]; filed; filed = filed.next) rules.push(filed.rule);
    }
    return rules;
  }

  /** Every rule that matches, the strongest first. */
  matching(target: string): Rule[] {
    const search = new BitSearch(target);
    const found = [...new Set(this.candidates(target))].filter(({ pattern }) => matches(pattern, target, search));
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

/** FNV-1a's step, cut to 30 bits so that the result is a small integer. */
function extendHash(hash: number, text: string, from: number, to: number): number {
  let extended = hash;
  for (let at = from; at < to; at++) extended = Math.imul(extended ^ text.charCodeAt(at), 0x01000193);
  return extended & 0x3fffffff;
}
