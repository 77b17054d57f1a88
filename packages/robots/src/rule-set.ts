import type { Budget } from './budget.js';
import { shapeOf } from './examples.js';
import { Matcher } from './matcher.js';
import type { Pattern } from './pattern.js';
import type { Rule } from './rules.js';

/** Equal for rules that match the same targets with the same strength. */
const meaningOf = ({ type, pattern }: Rule) => `${type} ${pattern.length} ${shapeOf(pattern)}`;

/** One crawler's rules, for questions about all URLs at once. Each answer is charged to a budget. */
export class RuleSet {
  /** Each meaning once, at its first line. */
  readonly rules: readonly Rule[];
  readonly #byMeaning = new Map<string, Rule>();
  readonly #matcher: Matcher;
  readonly #budget: Budget;
  readonly #longestWildcard: number;
  readonly #byPrefix: readonly Rule[];
  readonly #wildcards: readonly Rule[];
  #last?: { readonly target: string; readonly winner: Rule | undefined };

  constructor(rules: readonly Rule[], budget: Budget) {
    for (const rule of rules) {
      const meaning = meaningOf(rule);
      if (!this.#byMeaning.has(meaning)) this.#byMeaning.set(meaning, rule);
    }
    this.rules = [...this.#byMeaning.values()];
    this.#matcher = new Matcher(this.rules);
    this.#budget = budget;
    this.#byPrefix = this.rules.toSorted((a, b) => (a.pattern.prefix < b.pattern.prefix ? -1 : 1));
    this.#wildcards = this.rules.filter(({ pattern }) => pattern.pieces.some(Boolean));
    this.#longestWildcard = this.#wildcards.reduce((most, { pattern }) => Math.max(most, pattern.length), 0);
  }

  has(rule: Rule): boolean {
    return this.#byMeaning.has(meaningOf(rule));
  }

  /** The winner, if there is one. Once the budget is spent there never is. */
  strongest(target: string): Rule | undefined {
    if (this.#budget.isSpent) return undefined;
    if (this.#last?.target === target) return this.#last.winner;
    if (!this.#budget.spend(this.#stepsFor(target))) return undefined;
    this.#last = { target, winner: this.#matcher.strongest(target) };
    return this.#last.winner;
  }

  /** The rules that may match some of a pattern's targets but not all. It may give others too. */
  *crossing({ prefix }: Pattern): Generator<Rule> {
    for (let at = this.#firstFrom(prefix); this.#budget.spend(1); at++) {
      const rule = this.#byPrefix[at];
      if (!rule?.pattern.prefix.startsWith(prefix)) break;
      yield rule;
    }
    if (!this.#budget.spend(this.#wildcards.length / 4)) return;
    yield* this.#wildcards.filter(
      ({ pattern }) => pattern.prefix.length < prefix.length && prefix.startsWith(pattern.prefix),
    );
  }

  /** A step is about one try of a short rule on a short target. */
  #stepsFor(target: string): number {
    const perSearch = 1 + (target.length * Math.min(this.#longestWildcard, target.length)) / 1024;
    const tries = this.#matcher.candidates(target);
    return tries.reduce((steps, { pattern }) => steps + perSearch + pattern.prefix.length / 8, 10 + target.length / 4);
  }

  /** Where the prefix would stand among the sorted rules. */
  #firstFrom(prefix: string): number {
    let [low, high] = [0, this.#byPrefix.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#byPrefix[middle]?.pattern.prefix ?? '') < prefix) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
