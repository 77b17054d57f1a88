import type { Verdict } from './agent-rules.js';
import { BOTS, type Bot } from './bots.js';
import type { EngineName } from './engines.js';
import { type Explanation, explain } from './explain.js';
import { parseRobots } from './parse.js';
import type { Robots } from './robots.js';
import type { Signals } from './signals.js';

export interface BotCheck {
  readonly bot: Bot;
  readonly verdict: Verdict;
  /** Empty if the file says nothing of the URL's use. */
  readonly signals: Signals;
}

/** One file as each known bot reads it. It is parsed once for each engine, at first use. */
export interface BotReadings {
  check(url: string | URL): BotCheck[];
  explain(url: string | URL, bot: Bot): Explanation;
  robots(engine: EngineName): Robots;
}

export function parseForBots(input: string | Uint8Array): BotReadings {
  const parsed = new Map<EngineName, Robots>();

  function robots(engine: EngineName): Robots {
    const reading = parsed.get(engine) ?? parseRobots(input, { engine });
    parsed.set(engine, reading);
    return reading;
  }

  /** The name whose group the bot follows: its own, or its fallback's if no group names it. */
  function agentOf({ token, engine, fallback }: Bot): string {
    if (!fallback) return token;
    const { group } = robots(engine).check('/', token);
    return group && !group.agent.startsWith('*') ? token : fallback;
  }

  return {
    robots,
    explain: (url, bot) => ({ ...explain(robots(bot.engine), url, agentOf(bot)), agent: bot.token }),
    check: (url) =>
      BOTS.map((bot) => {
        const rules = robots(bot.engine).forAgent(agentOf(bot));
        return { bot, verdict: rules.check(url), signals: rules.signals(url) ?? {} };
      }),
  };
}

/** What a file says to each known bot about an absolute URL or a path. */
export function checkBots(input: string | Uint8Array, url: string | URL): BotCheck[] {
  return parseForBots(input).check(url);
}
