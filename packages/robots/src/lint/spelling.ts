import { ENGINES } from '../engines.js';
import { FIELDS, type Field } from '../fields.js';
import { readLines } from '../lines.js';
import type { Octets } from '../octets.js';
import { type Finding, type FindingCode, type Findings, quote } from './finding.js';
import type { Subject } from './subject.js';

const ACCESS_FIELDS: readonly Field[] = ['user-agent', 'allow', 'disallow'];
/** Fields that some crawler reads or once read, and that do no harm. */
const HARMLESS = /^(acap-[a-z-]+|robot-version|comment|noindex|nofollow|noarchive|nosnippet|llms?(-[a-z]+)?)$/;
const NOINDEX = /^\s*(noindex|nofollow|noarchive|nosnippet)\s*:/i;

const titled = (field: Field) => field.replace(/^./, (letter) => letter.toUpperCase());

/** Lines whose meaning is plain, but which the standard reads otherwise or not at all. */
export function* misread({ texts, lines }: Subject): Findings {
  const strict = new Map(readLines(texts.join('\n'), ENGINES.rfc9309.syntax).map((each) => [each.line, each]));
  for (const { line, field, value } of lines) {
    const read = strict.get(line);
    if (read?.value === value) continue;
    const text = texts[line - 1] ?? '';
    const [google] = readLines(text, ENGINES.google.syntax);
    const googleReads = google?.field === field && google.value === value;
    const severity = ACCESS_FIELDS.includes(field) && !googleReads ? 'error' : 'warning';
    const meant = quote(`${titled(field)}: ${value}`);
    if (read || /^[^:#]*[\x80-\xff]/.test(text.replace(value, ''))) {
      const message = 'This line holds an invisible or look-alike character, so search engines misread it.';
      yield { code: 'bad-encoding', severity, line, message, fix: `Type it again as ${meant}.` };
    } else {
      const message = `${quote(text.trim())} is misspelt, so ${googleReads ? 'crawlers other than Google may' : 'search engines'} skip it.`;
      yield { code: 'typo', severity, line, message, fix: `Write ${meant}.` };
    }
  }
}

/** Lines that no engine reads. */
export function* unread({ texts, lines, isHtml }: Subject): Findings {
  if (isHtml) return;
  const understood = new Set(lines.map(({ line }) => line));
  for (const [index, text] of texts.entries()) {
    if (understood.has(index + 1) || /^(\s|\xc2\xa0|\xef\xbb\xbf)*(#|$)/.test(text.slice(0, 1024))) continue;
    const key = /^([^:]*):/.exec(text)?.[1]?.trim().toLowerCase() ?? '';
    if (!HARMLESS.test(key)) yield unreadLine(text.trim(), key, index + 1);
  }
}

function unreadLine(text: Octets, key: string, line: number): Finding<FindingCode> {
  const message = `Crawlers skip ${quote(text)}.`;
  const meant = FIELDS.find((field) => isNear(key, field));
  if (meant) {
    const severity = ACCESS_FIELDS.includes(meant) ? 'error' : 'warning';
    return { code: 'typo', severity, line, message, fix: `Start the line with "${titled(meant)}:".` };
  }
  if (/^(\/[\w.*-]|https?:\/\/)\S*$/.test(text)) {
    return {
      code: 'unknown-line',
      severity: 'warning',
      line,
      message,
      fix: 'Put its field, such as "Disallow:" or "Sitemap:", before it on the same line.',
    };
  }
  return { code: 'unknown-line', severity: 'note', line, message, fix: 'Remove it, or start it with "#".' };
}

/** Whether two words differ only in one short stretch, as after a slip of the finger. */
function isNear(key: string, field: Field): boolean {
  if (field === 'host' || Math.abs(key.length - field.length) > 2) return false;
  const shorter = Math.min(key.length, field.length);
  let [head, tail] = [0, 0];
  while (head < shorter && key[head] === field[head]) head++;
  while (head + tail < shorter && key.at(-1 - tail) === field.at(-1 - tail)) tail++;
  return Math.max(key.length, field.length) - head - tail <= 2 && head + tail >= (head > 0 ? 3 : 5);
}

export function* noindex({ texts }: Subject): Findings {
  for (const [index, text] of texts.entries()) {
    const [, key] = NOINDEX.exec(text) ?? [];
    if (!key) continue;
    yield {
      code: 'ignored-noindex',
      severity: 'warning',
      line: index + 1,
      message: `Search engines ignore ${quote(key)} in robots.txt, so these pages are treated like any other.`,
      fix: 'Use a robots meta tag or an X-Robots-Tag header, and leave the pages open so that it is seen.',
    };
  }
}
