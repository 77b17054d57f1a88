import { Budget } from '../budget.js';
import { cohortsOf, sizeOf } from '../cohorts.js';
import { ENGINES, type Engine } from '../engines.js';
import { fillerFor } from '../examples.js';
import { type Groups, groupLines, type Member, membersFor } from '../groups.js';
import { type Line, readLines, splitLines } from '../lines.js';
import { type Octets, readOctets } from '../octets.js';
import { RuleSet } from '../rule-set.js';
import { compileRules } from '../rules.js';

/** Crawlers that are bound by the same rules. */
export interface Audience {
  readonly agents: readonly string[];
  readonly members: readonly Member[];
  readonly rules: RuleSet;
}

/** A file, read once for all the checks. */
export interface Subject {
  readonly bytes: Uint8Array;
  /** Every line as written, the first at index 0. */
  readonly texts: readonly Octets[];
  /** The lines as their author meant them. */
  readonly lines: readonly Line[];
  /** The Allow and Disallow lines among them that have a path. */
  readonly ruleLines: readonly Line[];
  readonly isHtml: boolean;
  /** The engine that the caller asks about. The groups and audiences are its reading. */
  readonly engine: Engine;
  readonly groups: Groups;
  readonly audiences: readonly Audience[];
  /** The audience that a crawler falls into under an engine's fallbacks, if any. */
  audienceOf(token: string, engine: Engine): Audience | undefined;
  /** A character that no pattern has, for the gaps in a `Shape`. */
  readonly filler: string;
  readonly budget: Budget;
}

/** Enough for a 500 KiB file of plain paths. */
const MAX_STEPS = 5_000_000;
const HTML =
  /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?<(!doctype html|html|head|body|meta|title|script|pre|br|div|h1|p)\b/i;

export const isRule = ({ field }: Line) => field === 'allow' || field === 'disallow';

export function readSubject(input: string | Uint8Array, engine: Engine): Subject {
  const file = readOctets(input, ENGINES.polite.syntax);
  const lines = readLines(file, ENGINES.polite.syntax);
  const groups = groupLines(engine === ENGINES.polite ? lines : readLines(file, engine.syntax), engine.syntax);
  const budget = new Budget(MAX_STEPS);
  const audiences = cohortsOf({ before: new Map(), after: groups, engine }, 'rules', true)
    .filter((cohort) => !budget.isSpent && budget.spend(sizeOf(cohort, 'rules')))
    .map(({ agents, after }) => ({
      agents,
      members: after,
      rules: new RuleSet(compileRules(after, engine.syntax), budget),
    }));
  const byMembers = new Map(
    audiences.flatMap((each) => each.agents.map((name) => [groups.get(name.toLowerCase()), each])),
  );
  return {
    bytes: typeof input === 'string' ? new TextEncoder().encode(input) : input,
    texts: splitLines(file),
    lines,
    ruleLines: lines.filter((line) => isRule(line) && line.value !== ''),
    isHtml: HTML.test(file.slice(0, 1024)),
    engine,
    groups,
    audiences,
    audienceOf: (token, reader) => byMembers.get(membersFor(groups, token, reader)),
    filler: fillerFor(audiences.flatMap(({ rules }) => rules.rules.map(({ pattern }) => pattern))),
    budget,
  };
}
