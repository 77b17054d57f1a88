import { MAX_ROBOTS_BYTES, type Syntax } from './engines.js';
import { badInput } from './errors.js';

/**
 * A string with one character for each byte. Rules match bytes (RFC 9309 §2.2.2), so decoding the file as UTF-8 would
 * lose the paths of a site in a legacy encoding.
 */
export type Octets = string;

const NON_ASCII = /[\x80-\uffff]/;
const CHUNK_BYTES = 8192;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const UTF16_BY_MARK: Record<Octets, string> = { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' };

/** The whole lines within the size limit, less any byte order mark. */
export function readOctets(input: string | Uint8Array, { forgiving }: Syntax): Octets {
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    throw badInput('ERR_INVALID_OPTION', `Expected robots.txt as a string or a Uint8Array, got ${typeof input}.`);
  }
  // The one byte more shows whether the last line ends exactly at the limit.
  const head =
    typeof input === 'string'
      ? toOctets(input.slice(0, MAX_ROBOTS_BYTES + 1)).slice(0, MAX_ROBOTS_BYTES + 1)
      : input.subarray(0, MAX_ROBOTS_BYTES + 1);
  let file = typeof head === 'string' ? head : fromFile(head, forgiving);
  // What is left of a cut line says something else: `Allow: /public` may have become `Allow: /`.
  if (head.length >= MAX_ROBOTS_BYTES)
    file = file.slice(0, Math.max(file.lastIndexOf('\n'), file.lastIndexOf('\r')) + 1);
  // UTF-16 that has lost its mark is ASCII with NULs between.
  if (forgiving && file.includes('\0')) file = file.replaceAll('\0', '');
  return file.replace(/^\xef(\xbb\xbf?)?/, '');
}

const isAscii = (text: string): boolean => !NON_ASCII.test(text);

export function toOctets(text: string): Octets {
  return isAscii(text) ? text : fromBytes(encoder.encode(text));
}

export function toText(octets: Octets): string {
  return isAscii(octets) ? octets : decoder.decode(Uint8Array.from(octets, (octet) => octet.charCodeAt(0)));
}

/** A slice keeps the whole file in memory; joining it to another string makes a copy that does not. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** The encoding that a UTF-16 byte order mark names, if the file has one. */
export const utf16In = (bytes: Uint8Array): string | undefined =>
  UTF16_BY_MARK[String.fromCharCode(bytes[0] ?? 0, bytes[1] ?? 0)];

function fromFile(bytes: Uint8Array, readsUtf16: boolean): Octets {
  const utf16 = readsUtf16 && utf16In(bytes);
  return utf16 ? toOctets(new TextDecoder(utf16).decode(bytes)) : fromBytes(bytes);
}

function fromBytes(bytes: Uint8Array): Octets {
  // ASCII is its own octets, and the decoder is many times faster.
  const text = decoder.decode(bytes);
  if (text.length === bytes.length && !text.includes('\ufffd')) return text;
  let octets = '';
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    octets += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK_BYTES));
  }
  return octets;
}
