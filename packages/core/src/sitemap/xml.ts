import { atFirstUse, library } from '../html/libraries.js';
import { isoDate } from './date.js';
import type { FormatReader, OnEntry } from './entry.js';
import { EntryHandler } from './xml-handler.js';

const PLAIN_START = /^\s*(?:<\?[^<>?]*\?>\s*){0,2}<urlset(?:\s+[\w:]+="[^"<]*")*\s*>/;
const PLAIN_ENTRY =
  /\s*<url>\s*<loc>([^<&]*(?:&amp;[^<&]*)*)<\/loc>\s*(?:<lastmod>([^<&]*)<\/lastmod>\s*)?(?:<(changefreq|priority)>[^<]*<\/\3>\s*){0,2}<\/url>/y;
const PLAIN_END = /^\s*<\/urlset>\s*$/;
const ENTRY_END = '</url>';
const MAX_HELD_CHARS = 4096;

/**
 * Reads XML sitemaps, indexes, RSS and Atom. What is written as sitemaps.org shows it takes a short cut past the
 * parser, so a file with nothing else never loads it.
 */
export function xmlReader(onEntry: OnEntry): FormatReader {
  const handler = new EntryHandler(onEntry);
  let skippedStart: string | undefined;
  let isBetweenUrls = false;
  /** What may be the start of a plain entry, kept until the next piece completes it. */
  let held = '';

  // It is never ended: it would close the open elements, and so pass half a URL as whole.
  const parser = atFirstUse(() => {
    const created = new (library('htmlparser2').Parser)(handler, { xmlMode: true, lowerCaseTags: true });
    created.write(skippedStart ?? '');
    return created;
  });

  function write(piece: string): void {
    const text = held + piece;
    let at = 0;
    if (skippedStart === undefined) {
      skippedStart = PLAIN_START.exec(text)?.[0] ?? '';
      at = skippedStart.length;
      isBetweenUrls = at > 0;
    }
    for (;;) {
      if (isBetweenUrls) at = readPlainEntries(text, at, onEntry);
      const end = text.indexOf(ENTRY_END, at);
      if (end < 0) break;
      parser().write(text.slice(at, end));
      const wasInEntry = !handler.isBetweenUrls;
      parser().write(ENTRY_END);
      at = end + ENTRY_END.length;
      // Only a tag that has just closed an entry shows that the parser is in no comment, CDATA or other tag.
      isBetweenUrls = wasInEntry && handler.isBetweenUrls;
    }
    held = text.slice(at);
    if (!isBetweenUrls || held.length > MAX_HELD_CHARS) parseHeld();
  }

  function parseHeld(): void {
    parser().write(held);
    held = '';
    isBetweenUrls = false;
  }

  function end(): void {
    if (PLAIN_END.test(held)) return;
    parseHeld();
    handler.end();
  }

  return { write, end };
}

/** Gives the position after the last entry that it read. */
function readPlainEntries(text: string, from: number, onEntry: OnEntry): number {
  let at = from;
  PLAIN_ENTRY.lastIndex = at;
  for (let match = PLAIN_ENTRY.exec(text); match; match = PLAIN_ENTRY.exec(text)) {
    const loc = match[1] ?? '';
    const url = (loc.includes('&') ? loc.replaceAll('&amp;', '&') : loc).trim();
    if (url) onEntry({ kind: 'page', url, lastmod: isoDate(match[2]) });
    at = PLAIN_ENTRY.lastIndex;
  }
  return at;
}
