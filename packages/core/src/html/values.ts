/** Turns slices of a page, UTF-8 read as Latin-1, into the values that a browser reports. */

import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';

// HTML Standard §4.2.5.3: a delay, then perhaps `url=`, then the target, perhaps in quotes.
const REFRESH = /^\s*[\d.]+(?=[\s;,])\s*(?:[;,]\s*)?(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

export function attributeValue(raw: string): string {
  return decodeHTMLAttribute(decodeSlice(raw));
}

export function titleText(raw: string): string {
  return trim(decodeHTML(decodeSlice(raw)).replace(/[\t\n\f\r ]+/g, ' '));
}

export function urlValue(raw: string): string {
  return trim(attributeValue(raw));
}

/** Most links need no decoding and most are repeats, so this may return the slice itself. */
export function linkValue(raw: string): string {
  return /[^!-~]|&/.test(raw) ? urlValue(raw) : raw;
}

export function refreshTarget(rawContent: string): string {
  const match = REFRESH.exec(attributeValue(rawContent));
  return trim(match?.[1] ?? match?.[2] ?? match?.[3] ?? '');
}

export function withoutFragment(url: string): string {
  const hash = url.indexOf('#');
  return hash === -1 ? url : url.slice(0, hash);
}

/** The result is a copy, so it does not keep the page alive as the slice does. */
function decodeSlice(raw: string): string {
  const text = Buffer.from(raw, 'latin1').toString();
  return /[\r\0]/.test(text) ? text.replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD') : text;
}

/** Unlike `String.prototype.trim`, and like a browser, this keeps a no-break space. */
function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charAt(start))) start++;
  while (end > start && isSpace(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function isSpace(character: string): boolean {
  return character <= ' ' && ' \t\n\f\r'.includes(character);
}
