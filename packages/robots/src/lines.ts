import type { Syntax } from './engines.js';
import { type Field, fieldNamed } from './fields.js';
import type { Octets } from './octets.js';

export interface Line {
  /** Counted from 1. */
  readonly line: number;
  readonly field: Field;
  readonly value: Octets;
}

type Entry = Omit<Line, 'line'>;

/**
 * No-break, zero-width and ideographic spaces, a byte order mark and a full-width colon, in UTF-8; and Latin-1's
 * no-break space, unless that byte ends a UTF-8 character.
 */
const STRAY_BLANK = /\xc2\xa0|\xe2\x80[\x80-\x8f\xaf]|\xe3\x80\x80|\xef\xbb\xbf|\xef\xbc\x9a|(?<![\x80-\xff])\xa0+/g;
const LONGEST_KEY = 32;

export const splitLines = (file: Octets): Octets[] => file.split(file.includes('\r') ? /\r\n?|\n/ : '\n');

/** The lines that the engine understands, without their comments. */
export function readLines(file: Octets, syntax: Syntax): Line[] {
  const lines: Line[] = [];
  let line = 0;
  let key = '';
  let field: Field | undefined;
  for (const whole of splitLines(file)) {
    line++;
    const comment = whole.indexOf('#');
    const text = whole.slice(0, Math.min(comment < 0 ? whole.length : comment, syntax.maxLineBytes));
    if (text === '') continue;
    const colon = text.indexOf(':');
    const written = text.slice(0, Math.max(colon, 0));
    // Most lines repeat the key of the line before.
    if (written !== key) {
      key = written;
      field = fieldNamed(trim(key), syntax.keys);
    }
    if (field) lines.push({ line, field, value: trimValue(text.slice(colon + 1), syntax) });
    else {
      const entry = withoutColon(text, syntax);
      if (entry) lines.push({ line, ...entry });
    }
  }
  return lines;
}

function withoutColon(text: Octets, syntax: Syntax): Entry | undefined {
  if (syntax.forgiving) return splitAsIntended(trimValue(text, syntax), syntax);
  if (syntax.keys === 'exact' || text.includes(':')) return undefined;
  const [key = '', value, extra] = trim(text).split(/[ \t]+/, 3);
  const field = fieldNamed(key, syntax.keys);
  return field && value && !extra ? { field, value } : undefined;
}

/** The value must look like one, or a sentence that starts with "Allow" would be a rule. */
function splitAsIntended(text: Octets, syntax: Syntax): Entry | undefined {
  const head = /^([a-z]+(?:[-_]|(?<=user|crawl) )?[a-z]*)[ \t=;]*/i.exec(text.slice(0, LONGEST_KEY));
  const field = head?.[1] && fieldNamed(head[1], syntax.keys);
  if (!head || !field) return undefined;
  const value = trimValue(text.slice(head[0].length), syntax);
  return value !== '' && /^[/*\d]|^[^ \t]+$/.test(value) ? { field, value } : undefined;
}

function trimValue(value: Octets, { forgiving }: Syntax): Octets {
  const trimmed = trim(value);
  const hasOddEnd = trimmed.charCodeAt(0) > 0x7f || trimmed.charCodeAt(trimmed.length - 1) > 0x7f;
  if (!forgiving || !hasOddEnd) return trimmed;
  // The blanks are only measured in the masked copy: one inside a path is part of that path.
  const masked = trimmed.replace(STRAY_BLANK, (blank) => ' '.repeat(blank.length));
  const start = masked.search(/[^ \t]/);
  return trimmed.slice(start, start + trim(masked).length);
}

/** The built-in would also take the byte A0 off the end of a UTF-8 character. */
function trim(text: Octets): Octets {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

const isBlank = (code: number) => code === 0x20 || (code >= 0x09 && code <= 0x0d);
