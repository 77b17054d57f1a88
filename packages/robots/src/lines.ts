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

export const splitLines = (file: Octets): Octets[] => file.split(/\r\n?|\n/);

/** The lines that the engine understands, without their comments. Only their values are cut out of the file. */
export function readLines(file: Octets, syntax: Syntax): Line[] {
  const lines: Line[] = [];
  // Where each of these next stands. It is sought again only once passed, so the file is searched once for each.
  let [feed, carriageReturn, comment, colon] = [-1, -1, -1, -1];
  /** With its colon. */
  let key = '';
  let field: Field | undefined;
  for (let line = 1, start = 0, nextStart = 0; start < file.length; line++, start = nextStart) {
    if (feed < start) feed = next(file, '\n', start);
    if (carriageReturn < start) carriageReturn = next(file, '\r', start);
    if (comment < start) comment = next(file, '#', start);
    // A carriage return ends the line by itself, unless the line feed follows at once.
    nextStart = 1 + (carriageReturn < feed - 1 ? carriageReturn : feed);
    const end = Math.min(feed, carriageReturn, comment, start + syntax.maxLineBytes);
    if (end === start) continue;
    // Most lines repeat the key of the line before.
    if (!field || file.slice(start, start + key.length) !== key) {
      if (colon < start) colon = next(file, ':', start);
      key = file.slice(start, colon + 1);
      field = colon < end ? fieldNamed(trim(file, start, colon), syntax.keys) : undefined;
    }
    if (field) {
      const value = trim(file, start + key.length, end);
      lines.push({ line, field, value: syntax.forgiving ? withoutStrayBlanks(value) : value });
    } else {
      const entry = withoutColon(file.slice(start, end), syntax);
      if (entry) lines.push({ line, field: entry.field, value: entry.value });
    }
  }
  return lines;
}

/** Where a character next stands, or else the end of the file. */
function next(file: Octets, character: string, from: number): number {
  const at = file.indexOf(character, from);
  return at < 0 ? file.length : at;
}

function withoutColon(text: Octets, syntax: Syntax): Entry | undefined {
  if (syntax.forgiving) return splitAsIntended(withoutStrayBlanks(trim(text)), syntax);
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
  const value = withoutStrayBlanks(trim(text, head[0].length));
  return value !== '' && /^[/*\d]|^[^ \t]+$/.test(value) ? { field, value } : undefined;
}

function withoutStrayBlanks(trimmed: Octets): Octets {
  const hasOddEnd = trimmed !== '' && (trimmed.charCodeAt(0) | trimmed.charCodeAt(trimmed.length - 1)) > 0x7f;
  if (!hasOddEnd) return trimmed;
  // The blanks are only measured in the masked copy: one inside a path is part of that path.
  const masked = trimmed.replace(STRAY_BLANK, (blank) => ' '.repeat(blank.length));
  const start = masked.search(/[^ \t]/);
  return trimmed.slice(start, start + trim(masked).length);
}

/** The built-in would also take the byte A0 off the end of a UTF-8 character. */
function trim(text: Octets, from = 0, to = text.length): Octets {
  let start = from;
  let end = to;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

const isBlank = (code: number) => code === 0x20 || (code >= 0x09 && code <= 0x0d);
