import type { Budget } from '../budget.js';
import type { Cohort } from '../cohorts.js';
import type { Syntax } from '../engines.js';
import { fill, fillerFor, overlaps, plainest, type Shape, shapesOf } from '../examples.js';
import { outranks } from '../matcher.js';
import { toText } from '../octets.js';
import { RuleSet } from '../rule-set.js';
import { compileRules, type Rule } from '../rules.js';
import { targetOf } from '../target.js';

export interface AccessChange {
  /** `*` stands for every crawler that neither version names. */
  readonly agents: string[];
  readonly change: 'opens' | 'closes';
  /** Whether the line has begun or ceased to bind these crawlers. */
  readonly edit: 'added' | 'removed';
  readonly type: 'allow' | 'disallow';
  readonly pattern: string;
  /** In the new version if added, and in the old if removed. */
  readonly line: number;
  /** A path whose verdict changes. */
  readonly url: string;
}

interface Search {
  /** The version that has the rule, and the one that lacks it. */
  readonly own: RuleSet;
  readonly other: RuleSet;
  readonly filler: string;
  readonly syntax: Syntax;
  readonly budget: Budget;
}

/** If a verdict changes, one of its two winners is in one version only. So those are the only rules to look at. */
export function accessChanges(cohort: Cohort, syntax: Syntax, budget: Budget): AccessChange[] {
  const before = new RuleSet(compileRules(cohort.before, syntax), budget);
  const after = new RuleSet(compileRules(cohort.after, syntax), budget);
  const filler = fillerFor([...before.rules, ...after.rules].map(({ pattern }) => pattern));
  const changesOf = (edit: AccessChange['edit'], own: RuleSet, other: RuleSet) =>
    own.rules.flatMap((rule): AccessChange[] => {
      const url = !budget.isSpent && !other.has(rule) && witness(rule, { own, other, filler, syntax, budget });
      if (!url) return [];
      // Each change repeats the list of agents, and the result must stay small enough to print.
      budget.spend(10 * cohort.agents.length);
      const { type, line, written } = rule;
      const change = (type === 'allow') === (edit === 'added') ? 'opens' : 'closes';
      return [{ agents: cohort.agents, change, edit, type, pattern: toText(written), line, url }];
    });
  return [...changesOf('added', after, before), ...changesOf('removed', before, after)];
}

/** A URL that the rule decides, and on which the other version disagrees. */
function witness(rule: Rule, search: Search): string | undefined {
  const { own, other, filler, syntax, budget } = search;
  const shows = (target: string) =>
    own.strongest(target) === rule &&
    (other.strongest(target)?.type ?? 'allow') !== rule.type &&
    !budget.isSpent &&
    target !== '/robots.txt' &&
    targetOf(target, syntax.escapes) === target;
  for (const shape of shapesToTry(rule, search)) {
    if (shows(fill(shape, filler))) return plainest(shape, filler, shows);
  }
  return undefined;
}

/** The rule's own shapes, then those that it shares with each rule that could overturn it in the other version. */
function* shapesToTry(rule: Rule, { own, other, filler, budget }: Search): Generator<Shape> {
  const shapes = shapesOf(rule.pattern).filter((shape) => own.strongest(fill(shape, filler)) === rule);
  yield* shapes;
  if (shapes.length === 0) return;
  const covers = shapes.map((shape) => other.strongest(fill(shape, filler)));
  for (const rival of other.crossing(rule.pattern)) {
    if (rival.type === rule.type || covers.every((cover) => cover && outranks(cover, rival))) continue;
    if (outranks(rival, rule) && budget.spend(rival.pattern.length) && own.has(rival)) continue;
    yield* overlaps(rule.pattern, rival.pattern, budget);
  }
}
