import { excerpt, PREFERENCES, type Statement } from './signals.js';
import { tdmStatement } from './tdmrep.js';

const SCHEMES = ['content-signal', 'content-usage'] as const;

/** What an answer's headers say. Names are in lower case, and a header that came more than once is an array. */
export function statementsInHeaders(headers: Record<string, string | string[] | undefined>): Statement[] {
  const statements: Statement[] = [];
  for (const scheme of SCHEMES) {
    if (!headers[scheme]) continue;
    const { name, read } = PREFERENCES[scheme];
    const value = String(headers[scheme]);
    statements.push({ scheme, source: 'header', text: excerpt(`${name}: ${value}`), signals: read(value) });
  }
  if (!headers['tdm-reservation'] && !headers['tdm-policy']) return statements;
  return statements.concat(tdmStatement('header', (name) => [headers[name]].flat().at(-1)) ?? []);
}

/** What a page's meta tags say. Names are in lower case. */
export function statementsInMetas(metas: readonly { name: string; content: string }[]): Statement[] {
  if (!metas.some(({ name }) => name.startsWith('tdm-'))) return [];
  const statement = tdmStatement('meta', (wanted) => metas.find(({ name }) => name === wanted)?.content);
  return statement ? [statement] : [];
}
