import type { Syntax } from './engines.js';
import type { Member } from './groups.js';
import type { Line } from './lines.js';
import { type Octets, toOctets, toText } from './octets.js';
import { compilePattern, type Pattern } from './pattern.js';

/** The User-agent line that put the crawler in a group. */
export interface GroupLine {
  readonly line: number;
  readonly agent: string;
}

export interface Rule {
  readonly line: number;
  readonly type: 'allow' | 'disallow';
  readonly written: Octets;
  readonly pattern: Pattern;
  readonly group: GroupLine;
}

export function groupLineOf({ agent }: Member): GroupLine {
  return { line: agent.line, agent: toText(agent.value) };
}

/** The rules that bind these members. A line that can be read in two ways gives two. */
export function compileRules(members: readonly Member[], syntax: Syntax): Rule[] {
  const rules: Rule[] = [];
  let previous: readonly Line[] | undefined;
  for (const member of members) {
    if (member.rules === previous) continue;
    previous = member.rules;
    const group = groupLineOf(member);
    for (const { line, field, value: written } of member.rules) {
      if (written === '') continue;
      const type = field === 'allow' ? 'allow' : 'disallow';
      const path = syntax.forgiving ? asPath(written) : written;
      const pattern = compilePattern(path, syntax.escapes);
      rules.push({ line, type, written, pattern, group });
      // A path that is its own prefix was not respelled, so it is ASCII.
      const mayBeLegacy = syntax.forgiving && pattern.prefix !== path;
      const other = (mayBeLegacy && legacyReading(path)) || (syntax.indexAllowsFolder && folderReading(path, type));
      if (other) rules.push({ line, type, written, pattern: compilePattern(other, syntax.escapes), group });
    }
  }
  return rules;
}

/** Bytes that are not UTF-8 may be requested as they are, or as the UTF-8 of their Latin-1 characters. */
function legacyReading(path: Octets): Octets | undefined {
  return toText(path).includes('\ufffd') ? toOctets(path) : undefined;
}

/** `Allow: /a/index.html` read as `Allow: /a/$`. */
function folderReading(path: Octets, type: Rule['type']): Octets | undefined {
  if (type !== 'allow') return undefined;
  const slash = path.lastIndexOf('/');
  return path.startsWith('/index.htm', slash) ? `${path.slice(0, slash)}/$` : undefined;
}

/** As written, `private/` and `https://example.com/private/` would match nothing. */
export function asPath(written: Octets): Octets {
  if (written[0] === '/' || written[0] === '*') return written;
  return `/${written.replace(/^https?:\/\/[^/]*\/?|^\.\//i, '')}`;
}
