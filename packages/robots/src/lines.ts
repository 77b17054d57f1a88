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

const withLineFeeds = (file: Octets): Octets => (file.includes('\r') ? file.replace(/\r\n?/g, '\n') : file);

export const splitLines = (file: Octets): Octets[] => withLineFeeds(file).split('\n');

/** The lines that the engine understands, without their comments. Only their values are cut out of the file. */
export function readLines(written: Octets, syntax: Syntax): Line[] {
  const file = withLineFeeds(written);
  const lines: Line[] = [];
  let comment = -1;
  let colon = -1;
  let key = '';
  let keyField: Field | undefined;
  for (let line = 1, start = 0, lineEnd = 0; start < file.length; line++, start = lineEnd + 1) {
    lineEnd = next(file, '\n', start);
    if (comment < start) comment = next(file, '#', start);
    const end = Math.min(lineEnd, comment, start + syntax.maxLineBytes);
    if (end === start) continue;
    if (colon < start) colon = next(file, ':', start);
    const ownKey = colon < end ? file.slice(start, colon) : '';
    // Most lines repeat the key of the line before.
    if (ownKey !== key) {
      key = ownKey;
      keyField = fieldNamed(trim(key), syntax.keys);
    }
    if (keyField) {
      const value = trim(file, colon + 1, end);
      lines.push({ line, field: keyField, value: syntax.forgiving ? withoutStrayBlanks(value) : value });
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
