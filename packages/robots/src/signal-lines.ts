import type { Syntax } from './engines.js';
import { linesFor, type Member } from './groups.js';
import type { Line } from './lines.js';
import { detach, toText } from './octets.js';
import { compilePattern, matches, type Pattern } from './pattern.js';
import { excerpt, PREFERENCES, type Statement, USES } from './signals.js';

/** Every row of a crawl repeats them, so a file cannot be allowed thousands. */
const MAX_LICENSES = 16;

interface Preference {
  readonly pattern: Pattern;
  readonly statement: Statement;
}

/** The Content-Signal, Content-Usage and License lines that bind one crawler. */
export class SignalLines {
  readonly #preferences: readonly Preference[];
  readonly #licenses: readonly Statement[];

  private constructor(lines: readonly Line[], syntax: Syntax) {
    this.#preferences = lines.flatMap((line) => preferenceIn(line, syntax) ?? []);
    const licenses = new Map(lines.filter(isLicense).map((line) => [line.value, line]));
    this.#licenses = [...licenses.values()].slice(0, MAX_LICENSES).map(licenseIn);
  }

  /** Nothing if no line binds the crawler. A group's License lines replace those above the first group. */
  static of(members: readonly Member[], preamble: readonly Line[], syntax: Syntax): SignalLines | undefined {
    const own = linesFor(members, 'signals');
    const lines = own.some(isLicense) ? own : [...preamble.filter(isLicense), ...own];
    return lines.length > 0 ? new SignalLines(lines, syntax) : undefined;
  }

  get patterns(): Pattern[] {
    return this.#preferences.map(({ pattern }) => pattern);
  }

  /** The lines that decide for a target. Content-Usage speaks only of what may be crawled. */
  at(target: string, isCrawlable: boolean): Statement[] {
    const matching = this.#preferences.filter(({ pattern }) => matches(pattern, target));
    const under = (scheme: Statement['scheme']) => matching.filter(({ statement }) => statement.scheme === scheme);
    // The longest Content-Usage line replaces the others whole. Content-Signal has no such rule, so there a longer
    // path changes only the uses that it names.
    const schemes = [under('content-signal'), isCrawlable ? longest(under('content-usage')) : []];
    const deciding = schemes.flatMap((preferences) => decidingAmong(preferences));
    return [...deciding, ...this.#licenses];
  }
}

function longest(preferences: readonly Preference[]): Preference[] {
  const most = preferences.reduce((length, { pattern }) => Math.max(length, pattern.length), 0);
  return preferences.filter(({ pattern }) => pattern.length === most);
}

/** For each use the longest path, and between equals a "no". A line keeps only the uses that it decides. */
function decidingAmong(preferences: readonly Preference[]): Statement[] {
  const deciding = new Map<Statement, Statement>();
  for (const use of USES) {
    const rivals = longest(preferences.filter(({ statement }) => use in statement.signals));
    const winner = (rivals.find(({ statement }) => !statement.signals[use]) ?? rivals[0])?.statement;
    if (!winner) continue;
    deciding.set(winner, { ...winner, signals: { ...deciding.get(winner)?.signals, [use]: winner.signals[use] } });
  }
  return [...deciding.values()];
}

function preferenceIn({ line, field, value }: Line, { escapes }: Syntax): Preference | undefined {
  if (field !== 'content-signal' && field !== 'content-usage') return undefined;
  const { name, read } = PREFERENCES[field];
  const [prefix = '', path = ''] = /^(\/[^ \t]*)[ \t]*/.exec(value) ?? [];
  const text = excerpt(`${name}: ${toText(value)}`);
  return {
    pattern: compilePattern(path, escapes),
    statement: { scheme: field, source: 'robots.txt', line, text, signals: read(value.slice(prefix.length)) },
  };
}

const isLicense = ({ field, value }: Line) => field === 'license' && /^https?:\/\/[!-~\x80-\xff]{1,2048}$/i.test(value);

function licenseIn({ line, value }: Line): Statement {
  const url = detach(toText(value));
  return { scheme: 'rsl', source: 'robots.txt', line, text: excerpt(`License: ${url}`), signals: { licenses: [url] } };
}
