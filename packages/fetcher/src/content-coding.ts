import { brotliDecompressSync, constants, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { bodyTooLarge, CrawlError } from './errors.js';
import { type BodyPolicy, headerList, type ResponseHeaders } from './message.js';

export const ACCEPTED_CODINGS = 'gzip, deflate, br';
const MAX_STACKED_CODINGS = 3;

type Decoder = (bytes: Buffer, maxOutputLength: number) => Buffer;

// Like a browser, these take what a stream holds even if it stops short of its end mark.
const zlibOptions = (maxOutputLength: number) => ({ maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });

/** RFC 1952 §2.3: ten bytes, then the extra field, name, comment and checksum that the flags announce. */
function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes.readUInt8(3);
  let length = 10 + (flags & 4 ? 2 + bytes.readUInt16LE(10) : 0);
  for (const text of [8, 16]) if (flags & text) length = bytes.indexOf(0, length) + 1;
  return length + (flags & 2);
}

const gunzip: Decoder = (bytes, most) => {
  try {
    return gunzipSync(bytes, zlibOptions(most));
  } catch (error) {
    // Servers append stray bytes to the stream, which gunzip takes for a broken second one.
    if ((error as Error).message !== 'incorrect header check' || bytes[0] !== 0x1f) throw error;
    return inflateRawSync(bytes.subarray(gzipHeaderLength(bytes)), zlibOptions(most));
  }
};

const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  // RFC 9110 §8.4.1.2: some servers leave out the zlib wrapper, whose first byte ends in 8.
  [
    'deflate',
    (bytes, most) => ((bytes.readUInt8() & 0xf) === 8 ? inflateSync : inflateRawSync)(bytes, zlibOptions(most)),
  ],
  [
    'br',
    (bytes, maxOutputLength) =>
      brotliDecompressSync(bytes, { maxOutputLength, finishFlush: constants.BROTLI_OPERATION_FLUSH }),
  ],
]);

/** The decoders that a body needs, in order. Words that name no coding, such as `utf-8`, are passed over. */
export function decodersFor(headers: ResponseHeaders): Decoder[] {
  if (!headers['content-encoding']) return [];
  const codings = headerList(headers, 'content-encoding')
    .toLowerCase()
    .split(',')
    .map((coding) => coding.trim());
  const decoders = codings.flatMap((coding) => DECODERS.get(coding) ?? []).reverse();
  if (decoders.length > MAX_STACKED_CODINGS || codings.includes('zstd') || codings.includes('compress')) {
    throw new CrawlError('ERR_BAD_RESPONSE', `The body is in a coding that was not asked for: ${codings.join(', ')}.`);
  }
  return decoders;
}

/** How far past its limit a body that may be cut short is decoded. */
const TRUNCATION_HEADROOM = 16;

export function decodeBody(encoded: Buffer, decoders: Decoder[], policy: BodyPolicy): Buffer {
  const { maxBytes, truncate } = policy;
  const most = Math.min(truncate ? maxBytes * TRUNCATION_HEADROOM : maxBytes, 2 ** 31 - 1);
  try {
    return decoders.reduce((bytes, decode) => decode(bytes, most), encoded).subarray(0, maxBytes);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') {
      throw new CrawlError('ERR_BAD_RESPONSE', `The body does not decompress: ${(cause as Error).message}.`, { cause });
    }
    if (!truncate) throw bodyTooLarge(maxBytes);
    // zlib returns nothing when its output is too long, so it gets less input.
    const start = decodeBody(encoded.subarray(0, encoded.length >> 1), decoders, policy);
    if (start.length < maxBytes) throw bodyTooLarge(most);
    return start;
  }
}
