import { type Statement, statementsInMetas } from '@mannerly/robots';
import type { Body } from './body.js';
import { decodeText } from './charset.js';
import { type DoorResponse, header, type ResponseHead } from './message.js';

/** A download of no stated type can be gigabytes long, and must not be read whole in search of a tag. */
const MAX_SEARCHED_BYTES = 32 * 1024 * 1024;

function startOf(body: Body): Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of body.chunks()) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= MAX_SEARCHED_BYTES) break;
  }
  return Buffer.concat(chunks);
}

export function mayHaveMetas({ headers }: ResponseHead): boolean {
  return /html/i.test(header(headers, 'content-type') ?? 'html');
}

/** What a page says of mining in its meta tags. Only one that mentions a reservation is parsed. */
export async function tdmMetasOf(response: DoorResponse): Promise<Statement[]> {
  if (!response.body || !mayHaveMetas(response)) return [];
  const html = decodeText(startOf(response.body), header(response.headers, 'content-type'));
  if (!/tdm-reservation/i.test(html)) return [];

  const { Parser } = await import('htmlparser2');
  const metas: { name: string; content: string }[] = [];
  // With every element void the parser keeps no stack, which deep nesting would make quadratic.
  class FlatParser extends Parser {
    protected override isVoidElement = () => true;
  }
  new FlatParser({
    onopentag(tag, { name, content = '' }) {
      if (tag === 'meta' && name) metas.push({ name: name.trim().toLowerCase(), content });
    },
  }).end(html);
  return statementsInMetas(metas);
}
