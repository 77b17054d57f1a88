// Node 20's own TextDecoder reads windows-1252 as Latin-1, which loses curly quotes and the euro sign.
import { labelToName, TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';

/** How much of a body `encodingOf` looks at. */
export const SNIFFED_BYTES = 1024;
/** Room for a byte order mark or a UTF-16 `<?x`, and none for a meta tag. */
const SIGNATURE_BYTES = 6;

/** The WHATWG name of a body's encoding, such as `UTF-8`. A body of no stated type is taken for HTML. */
export function encodingOf(bytes: Buffer, contentType: string | undefined): string {
  const label = contentType?.match(/;\s*charset=["']?([^\s;,"']+)/i)?.[1];
  // Only a byte order mark outranks the header, so the sniffer need look no further.
  const isStated = label !== undefined && labelToName(label) !== null;
  const encoding = getEncoding(bytes, {
    maxBytes: isStated ? SIGNATURE_BYTES : declarationBytes(bytes, contentType),
    transportLayerEncodingLabel: label,
    defaultEncoding: 'UTF-8',
  });
  // The standard's name for the encodings that it refuses to decode.
  return encoding === 'replacement' ? 'UTF-8' : encoding;
}

/** A decoder for the body that begins with `head`. It drops a byte order mark and never throws. */
export function decoderFor(head: Buffer, contentType: string | undefined): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encodingOf(head, contentType));
}

export function decodeText(bytes: Buffer, contentType: string | undefined): string {
  return decoderFor(bytes, contentType).decode(bytes);
}

/** How far into a body its encoding may be declared: by a meta tag in HTML, or else by an XML declaration. */
function declarationBytes(bytes: Buffer, contentType: string | undefined): number {
  if (!contentType || /^\s*(?:text\/html|application\/xhtml\+xml)/i.test(contentType)) return SNIFFED_BYTES;
  return bytes.toString('latin1', 0, SNIFFED_BYTES).match(/^<\?xml[^<>]*>/)?.[0].length ?? SIGNATURE_BYTES;
}
