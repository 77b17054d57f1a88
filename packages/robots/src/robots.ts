import { AgentRules, type Verdict } from './agent-rules.js';
import { CleanParams } from './clean-params.js';
import type { Engine, Syntax } from './engines.js';
import { badInput } from './errors.js';
import type { Field } from './fields.js';
import { type Groups, groupLines, membersFor, preambleOf } from './groups.js';
import type { Line } from './lines.js';
import { productToken } from './names.js';
import { detach, toText } from './octets.js';
import { SignalLines } from './signal-lines.js';
import type { Signals } from './signals.js';

const MAX_COMPILED_AGENTS = 64;

/** One robots.txt, as one engine reads it. */
export class Robots {
  /** As written, each once. A forgiving engine keeps relative ones, for the caller to resolve. */
  readonly sitemaps: string[];
  /** The first Host line. */
  readonly host?: string;
  readonly #engine: Engine;
  readonly #groups: Groups;
  readonly #preamble: readonly Line[];
  readonly #cleanParams: CleanParams;
  readonly #compiled = new Map<string, AgentRules>();

  constructor(lines: readonly Line[], engine: Engine) {
    const fileWide = lines.filter(({ field }) => field === 'sitemap' || field === 'host' || field === 'clean-param');
    this.sitemaps = sitemapsIn(fileWide, engine.syntax);
    this.host = valuesOf(fileWide, 'host')[0];
    this.#engine = engine;
    this.#groups = groupLines(lines, engine.syntax);
    this.#preamble = preambleOf(lines);
    this.#cleanParams = new CleanParams(fileWide, engine);
  }

  /** Whether a crawler may fetch an absolute URL or a path, and which line says so. */
  check(url: string | URL, agent: string): Verdict {
    return this.forAgent(agent).check(url);
  }

  /** What the file tells a crawler about the use of an absolute URL or a path, if anything. */
  signals(url: string | URL, agent: string): Signals | undefined {
    return this.forAgent(agent).signals(url);
  }

  /** The rules for a product token or a whole User-Agent. */
  forAgent(agent: string): AgentRules {
    return this.#compiled.get(agent) ?? this.#compile(agent);
  }

  /** The URL less its Clean-param parameters, otherwise spelled as it was. */
  cleanUrl(url: string): string {
    return this.#cleanParams.clean(url);
  }

  #compile(agent: string): AgentRules {
    if (typeof agent !== 'string') {
      throw badInput('ERR_INVALID_OPTION', `Expected a crawler's name or User-Agent, got ${typeof agent}.`);
    }
    const members = membersFor(this.#groups, productToken(agent), this.#engine);
    const signalLines = SignalLines.of(members, this.#preamble, this.#engine.syntax);
    const rules = new AgentRules(members, this.#cleanParams, signalLines, this.#engine);
    if (this.#compiled.size === MAX_COMPILED_AGENTS) this.#compiled.clear();
    this.#compiled.set(agent, rules);
    return rules;
  }
}

export function sitemapsIn(lines: readonly Line[], { forgiving }: Syntax): string[] {
  return [...new Set(valuesOf(lines, 'sitemap'))].filter((url) => forgiving || /^https?:\/\//i.test(url));
}

function valuesOf(lines: readonly Line[], wanted: Field): string[] {
  return lines.filter(({ field, value }) => field === wanted && value !== '').map(({ value }) => detach(toText(value)));
}
