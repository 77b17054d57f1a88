import type { Engine, Syntax } from './engines.js';
import type { Line } from './lines.js';
import { namesIn } from './names.js';

/** One User-agent line, with the lines that bind it. The members of a group share their arrays. */
export interface Member {
  readonly agent: Line;
  readonly rules: readonly Line[];
  readonly pace: readonly Line[];
  readonly signals: readonly Line[];
}

export type Section = 'rules' | 'pace' | 'signals';

/** Every mention of each name, in the order of the file. */
export type Groups = ReadonlyMap<string, readonly Member[]>;

/**
 * RFC 9309 §2.2: only a rule ends a run of User-agent lines. For pace, a pace line ends it too, so that one crawler's
 * Crawl-delay never binds the crawler listed next.
 */
export function groupLines(lines: readonly Line[], syntax: Syntax): Groups {
  const groups = new Map<string, Member[]>();
  let rules: Line[] = [];
  let pace: Line[] = [];
  let signals: Line[] = [];
  for (const line of lines) {
    switch (line.field) {
      case 'user-agent':
        if (rules.length > 0 || pace.length > 0) pace = [];
        if (rules.length > 0 || groups.size === 0) signals = [];
        if (rules.length > 0) rules = [];
        for (const name of namesIn(line.value, syntax.names)) {
          const members = groups.get(name) ?? [];
          members.push({ agent: line, rules, pace, signals });
          groups.set(name, members);
        }
        break;
      case 'allow':
      case 'disallow':
        rules.push(line);
        break;
      case 'crawl-delay':
      case 'request-rate':
      case 'visit-time':
        pace.push(line);
        break;
      case 'content-signal':
      case 'content-usage':
      case 'license':
        signals.push(line);
    }
  }
  return groups;
}

/** The lines of one section that bind these members, each once. */
export function linesFor(members: readonly Member[], section: Section): Line[] {
  const lines: Line[] = [];
  let previous: readonly Line[] | undefined;
  for (const { [section]: own } of members) {
    if (own !== previous) for (const line of own) lines.push(line);
    previous = own;
  }
  return lines;
}

/** The lines above the first group. */
export function preambleOf(lines: readonly Line[]): readonly Line[] {
  const end = lines.findIndex(({ field }) => field === 'user-agent');
  return end < 0 ? lines : lines.slice(0, end);
}

/** RFC 9309 §2.2.1: all the groups that name the crawler, and only if there are none, those of a fallback. */
export function membersFor(groups: Groups, token: string, engine: Engine): readonly Member[] {
  const name = token.toLowerCase();
  const fallbacks = engine.fallbacks.find(({ tokens }) => tokens.test(name))?.groups ?? ['*'];
  return [name, ...fallbacks].map((each) => groups.get(each)).find(Boolean) ?? [];
}
