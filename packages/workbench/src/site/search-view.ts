import { type AgentRules, parseRobots, type Verdict } from '@mannerly/robots';

const CRAWLERS = [
  { agent: 'Googlebot', engine: 'google' },
  { agent: 'bingbot', engine: 'bing' },
  { agent: 'YandexBot', engine: 'yandex' },
] as const;

/** A crawler that is sent away by name was meant to see nothing, so what it misses is no mistake. */
function isSentAway(rules: AgentRules): boolean {
  const { allowed, group } = rules.check('/');
  return !allowed && group?.agent !== '*';
}

/** A file as the big search crawlers read it, for the origins that it governs. */
export class SearchView {
  readonly #crawlers: AgentRules[];
  readonly origins: ReadonlySet<string>;

  constructor(file: Uint8Array, origins: ReadonlySet<string>) {
    const all = CRAWLERS.map(({ agent, engine }) => parseRobots(file, { engine }).forAgent(agent));
    this.#crawlers = all.filter((rules) => !isSentAway(rules));
    this.origins = origins;
  }

  /** The rule that lets one of them fetch the URL. */
  allowing(url: string): Verdict['rule'] {
    return this.#crawlers.map((rules) => rules.check(url)).find(({ allowed, rule }) => allowed && rule)?.rule;
  }

  /** The rule that keeps one of them from the URL. With `from`, only those that can fetch that page count. */
  blocking(url: string, from?: string): Verdict['rule'] {
    if (!this.origins.has(new URL(url).origin)) return undefined;
    const crawlers = from ? this.#crawlers.filter((rules) => rules.check(from).allowed) : this.#crawlers;
    return crawlers.map((rules) => rules.check(url)).find(({ allowed }) => !allowed)?.rule;
  }
}
