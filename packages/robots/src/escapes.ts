import type { Escapes } from './engines.js';
import { type Octets, toOctets } from './octets.js';

const DECODED = {
  unreserved: /[\w.~-]/,
  // An escaped delimiter is data: `/*%3F` is not meant to block every query.
  'all-but-delimiters': /[\w.~!'()+,:;@[\]-]/,
};

// Each finds what may have another spelling. A `*` or `$` that is no operator is compared as `%2A` or `%24`.
const IN_PATTERN = /%[\da-f]{2}|[^\w.~!'()+,:;@[\]/?&=%*-]/gi;
const IN_TARGET = /%[\da-f]{2}|[^\w.~!'()+,:;@[\]/?&=%-]/gi;
const ESCAPE_OR_NON_ASCII = /%[\da-f]{2}|[\x80-\xff]/gi;
const NON_ASCII = /[\x80-\xff]/g;
// Most paths have only one spelling, and these find that out faster.
const PLAIN_PATTERN = /^[\w./?&=*-]*$/;
const PLAIN_TARGET = /^[\w./?&=-]*$/;

/** A pattern, less its end anchor, in the one spelling that is compared. */
export function spellPattern(pattern: Octets, escapes: Escapes): string {
  if (PLAIN_PATTERN.test(pattern)) return pattern;
  return respell(pattern, escapes === 'none' ? ESCAPE_OR_NON_ASCII : IN_PATTERN, escapes);
}

/** A URL's path and query in the one spelling that is compared. */
export function spellTarget(target: string, escapes: Escapes): string {
  if (PLAIN_TARGET.test(target)) return target;
  return respell(toOctets(target), escapes === 'none' ? NON_ASCII : IN_TARGET, escapes);
}

function respell(octets: Octets, variable: RegExp, escapes: Escapes): string {
  return octets.replace(variable, (found) => {
    if (found.length === 1) return `%${found.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return escapes !== 'none' && DECODED[escapes].test(character) ? character : found.toUpperCase();
  });
}
