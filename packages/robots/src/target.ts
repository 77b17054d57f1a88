import type { Escapes } from './engines.js';
import { badInput } from './errors.js';
import { spellTarget } from './escapes.js';

const PARTS = /^(?:[a-z][a-z\d+.-]*:\/\/[^/?#\\]*|(?=\/))([^#]*)/i;
/** What a URL parser would remove or turn round before the request is sent: dot segments, backslashes, line breaks. */
const REWRITTEN = /\/(?:\.|%2e){1,2}(?:[/?]|$)|[\\\t\r\n]/i;
/** Most URLs: no character has a second spelling. */
const PLAIN_URL = /^https?:\/\/[\w.:-]+\/[\w./?&=-]*$/;

/** What rules are compared with: the path and query that a request for the URL asks for, in their one spelling. */
export function targetOf(url: string | URL, escapes: Escapes): string {
  const text = String(url);
  if (PLAIN_URL.test(text) && !text.includes('/.')) return text.slice(text.indexOf('/', 'https://'.length));
  return spellTarget(pathAndQueryOf(url), escapes);
}

/** Parsing a URL costs more than a verdict, so it is done only where it would change something. */
function pathAndQueryOf(url: string | URL): string {
  const written = PARTS.exec(String(url))?.[1];
  if (written === undefined) {
    throw badInput(
      'ERR_INVALID_URL',
      `Expected an absolute URL or a path that starts with "/", got ${JSON.stringify(url)}.`,
    );
  }
  const target = /^[/\\]/.test(written) ? written : `/${written}`;
  if (!REWRITTEN.test(target)) return target;
  const { href, origin } = new URL(`http://site.invalid${target}`);
  return href.slice(origin.length);
}
