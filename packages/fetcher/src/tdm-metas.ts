import { type Statement, statementsInMetas } from '@mannerly/robots';
import { decodeText } from './charset.js';
import { type DoorResponse, header, type ResponseHead } from './message.js';

export function mayHaveMetas({ headers }: ResponseHead): boolean {
  return /html/i.test(header(headers, 'content-type') ?? 'html');
}

/** What a page says of mining in its meta tags. Only one that mentions a reservation is parsed. */
export async function tdmMetasOf(response: DoorResponse): Promise<Statement[]> {
  if (!response.body || !mayHaveMetas(response)) return [];
  const html = decodeText(response.body.bytes(), header(response.headers, 'content-type'));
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
