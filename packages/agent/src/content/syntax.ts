/** Writes Markdown that a CommonMark or GFM parser reads back as the same text. */

// A character that is harmless only before certain others is escaped at the end of the text, as anything may follow.
const INLINE_MARKUP =
  /[`[\]]|\\(?![a-z\d ])|<(?![ =])|&(?=#?\w{0,32}(?:;|$))|(?<! )[*~]|[*~](?! )|(?<![a-z\d])_|_(?![a-z\d])/gi;
const BLOCK_MARKUP = /^(?:[>|]|#(?=#*(?: |$))|[+*](?= |$)|-(?= )|[-=:](?=[-=:| ]*$))/gm;

/** V8 holds about 100 bytes for each match until a replacement ends, so a long text goes in pieces. */
const PIECE_LENGTH = 2 ** 16;

const withBackslash = (markup: string) => `\\${markup}`;

export function escapeText(text: string): string {
  let escaped = '';
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    escaped += text.slice(at, at + PIECE_LENGTH).replace(INLINE_MARKUP, withBackslash);
  }
  return escaped;
}

export function escapeLineStarts(text: string): string {
  return text.replace(BLOCK_MARKUP, '\\$&').replace(/^(\d{1,9})([.)])(?= |$)/gm, '$1\\$2');
}

function backticksAround(code: string, least: number): string {
  let length = least;
  for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export function codeSpan(code: string): string {
  const ticks = backticksAround(code, 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}

export function codeBlock(code: string, language = ''): string {
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code}${code.endsWith('\n') ? '' : '\n'}${fence}`;
}

const LINK_PROTOCOLS = new Set(['http:', 'https:', 'mailto:', 'tel:', 'ftp:']);

/** An absolute URL as it goes between a link's parentheses. There is none for a script or for inline data. */
export function destination(reference: string, base: string): string | undefined {
  const url = URL.parse(reference, base);
  if (!url || !LINK_PROTOCOLS.has(url.protocol)) return undefined;
  return url.href.replace(/[ <>`|]/g, encodeURIComponent).replace(/[()\\]|&(?=#?\w{1,32};)/g, '\\$&');
}

/** Control characters could drive a terminal, and Unicode tags spell out text that no reader sees. */
export const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\t\n\r]|[\u{e0000}-\u{e007f}]/gu, '');
