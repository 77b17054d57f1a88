import type { CleanParams } from './clean-params.js';
import type { Engine, Escapes } from './engines.js';
import { linesFor, type Member } from './groups.js';
import { Matcher } from './matcher.js';
import { toText } from './octets.js';
import { gapMs, opensAt, type Pace, readPace } from './pace.js';
import { compileRules, type GroupLine, groupLineOf, type Rule } from './rules.js';
import type { SignalLines } from './signal-lines.js';
import { type Signals, type Statement, signalsOf } from './signals.js';
import { targetOf } from './target.js';

/** An Allow or Disallow line, with its pattern as written. */
export interface RuleLine {
  readonly line: number;
  readonly type: 'allow' | 'disallow';
  readonly pattern: string;
}

export interface Verdict {
  readonly allowed: boolean;
  /** The rule that decided. Absent when none matched. */
  readonly rule?: RuleLine;
  /** The rule's group, or else the crawler's first. Absent when no group applies. */
  readonly group?: GroupLine;
}

/** What one robots.txt asks of one crawler. It holds the file's text, and nothing that was made for other crawlers. */
export class AgentRules {
  /** The pace lines that the engine honours. */
  readonly pace: Pace;
  readonly #matcher: Matcher;
  readonly #firstGroup: GroupLine | undefined;
  readonly #cleanParams: CleanParams;
  readonly #signalLines: SignalLines | undefined;
  readonly #escapes: Escapes;

  constructor(
    members: readonly Member[],
    cleanParams: CleanParams,
    signalLines: SignalLines | undefined,
    engine: Engine,
  ) {
    this.pace = readPace(linesFor(members, 'pace'), engine);
    this.#matcher = new Matcher(compileRules(members, engine.syntax));
    this.#firstGroup = members[0] && groupLineOf(members[0]);
    this.#cleanParams = cleanParams;
    this.#signalLines = signalLines;
    this.#escapes = engine.syntax.escapes;
  }

  /** Whether the crawler may fetch an absolute URL or a path, and which line says so. */
  check(url: string | URL): Verdict {
    const target = this.#targetOf(url);
    const winner = target && this.#matcher.strongest(target);
    if (!winner) return this.#firstGroup ? { allowed: true, group: this.#firstGroup } : { allowed: true };
    return { allowed: winner.type === 'allow', rule: ruleLineOf(winner), group: winner.group };
  }

  /** Every line that matches an absolute URL or a path, the strongest first. */
  matching(url: string | URL): RuleLine[] {
    const target = this.#targetOf(url);
    const rules = target ? this.#matcher.matching(target) : [];
    // A line with two readings may match twice.
    return [...new Map(rules.map((rule) => [rule.line, ruleLineOf(rule)])).values()];
  }

  /** The Content-Signal, Content-Usage and License lines that decide for a URL. */
  statements(url: string | URL): Statement[] {
    if (!this.#signalLines) return [];
    const target = this.#targetOf(url);
    return target ? this.#signalLines.at(target, this.check(url).allowed) : [];
  }

  /** What those lines add up to, if anything. */
  signals(url: string | URL): Signals | undefined {
    return signalsOf(this.statements(url));
  }

  /** The gap that Crawl-delay and Request-rate ask for at an epoch time; 0 if none. */
  gapMs(now: number): number {
    return gapMs(this.pace, now);
  }

  /** `now`, or the start of the next Visit-time window. */
  opensAt(now: number): number {
    return opensAt(this.pace, now);
  }

  /** The URL less its Clean-param parameters, otherwise spelled as it was. */
  cleanUrl(url: string): string {
    return this.#cleanParams.clean(url);
  }

  /** Nothing for robots.txt itself, which no line can speak of (RFC 9309 §2.2.2). */
  #targetOf(url: string | URL): string | undefined {
    const target = targetOf(url, this.#escapes);
    return target === '/robots.txt' ? undefined : target;
  }
}

const ruleLineOf = ({ line, type, written }: Rule): RuleLine => ({ line, type, pattern: toText(written) });
