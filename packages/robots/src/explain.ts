import type { RuleLine, Verdict } from './agent-rules.js';
import type { Pace } from './pace.js';
import type { Robots } from './robots.js';
import type { Signals } from './signals.js';

export interface Explanation extends Verdict {
  readonly url: string;
  readonly agent: string;
  /** The other lines that match, the strongest first. */
  readonly lost: RuleLine[];
  /** The pace lines that the engine honours. */
  readonly pace: Pace;
  /** The URL less its Clean-param parameters. */
  readonly cleanUrl: string;
  readonly signals?: Signals;
}

/** All that a file says to one crawler about an absolute URL or a path. */
export function explain(robots: Robots, url: string | URL, agent: string): Explanation {
  const rules = robots.forAgent(agent);
  const verdict = rules.check(url);
  const signals = rules.signals(url);
  return {
    url: String(url),
    agent,
    ...verdict,
    lost: rules.matching(url).filter(({ line }) => line !== verdict.rule?.line),
    pace: rules.pace,
    cleanUrl: rules.cleanUrl(String(url)),
    ...(signals && { signals }),
  };
}
