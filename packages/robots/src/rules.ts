import type { Syntax } from './engines.js';
import type { Member } from './groups.js';
import type { Line } from './lines.js';
import { detach, type Octets, toOctets, toText } from './octets.js';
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
  return { line: agent.line, agent: detach(toText(agent.value)) };
}

/** The rules that bind these members, holding no part of the file's text. */
export function compileRules(members: readonly Member[], syntax: Syntax): Rule[] {
  const rules: Rule[] = [];
  let previous: readonly Line[] | undefined;
  for (const member of members) {
    if (member.rules === previous) continue;
    previous = member.rules;
    const group = groupLineOf(member);
    for (const { line, field, value } of member.rules) {
      if (value === '') continue;
      const type = field === 'allow' ? 'allow' : 'disallow';
      const written = detach(value);
      for (const reading of readingsOf(written, type, syntax)) {
        rules.push({ line, type, written, pattern: compilePattern(reading, syntax.escapes), group });
      }
    }
  }
  return rules;
}

function readingsOf(written: Octets, type: Rule['type'], syntax: Syntax): Octets[] {
  if (syntax.forgiving) {
    const path = asPath(written);
    // Bytes that are not UTF-8 may be requested as they are, or as the UTF-8 of their Latin-1 characters.
    return toText(path).includes('\ufffd') ? [path, toOctets(path)] : [path];
  }
  if (syntax.indexAllowsFolder && type === 'allow') {
    const slash = written.lastIndexOf('/');
    if (written.startsWith('/index.htm', slash)) return [written, `${written.slice(0, slash)}/$`];
  }
  return [written];
}

/** As written, `private/` and `https://example.com/private/` would match nothing. */
export function asPath(written: Octets): Octets {
  if (written[0] === '/' || written[0] === '*') return written;
  return `/${written.replace(/^https?:\/\/[^/]*\/?|^\.\//i, '')}`;
}
