import { createHash } from 'node:crypto';

/** Parameters that say where a visitor came from and never choose the page. */
const TRACKING_PARAMETER =
  /^(?:utm_\w+|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|srsltid|fbclid|msclkid|twclid|ttclid|igshid|li_fat_id|yclid|ysclid|yrclid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)=/;
const UNRESERVED = /[\w.~-]/;
/** Keeps every key within what a database index can hold. */
const MAX_KEY_LENGTH = 2200;

/** RFC 3986 §6.2.2: `%7e`, `%7E` and `~` are the same. */
function normalEscape(sequence: string): string {
  const character = String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
  return UNRESERVED.test(character) ? character : sequence.toUpperCase();
}

export function withNormalEscapes(text: string): string {
  return text.includes('%') ? text.replace(/%[\da-f]{2}/gi, normalEscape) : text;
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 40);
}

export function boundedKey(key: string): string {
  return key.length > MAX_KEY_LENGTH ? `${key.slice(0, 200)} ${digest(key)}` : key;
}

/** The key of a URL with all its parameters. `href` has no fragment. */
export function spelledKey(href: string): string {
  return boundedKey(withNormalEscapes(href.endsWith('?') ? href.replace(/^([^?]*)\?$/, '$1') : href));
}

/** What all spellings of one page have in common. */
export function urlKey(href: string): string {
  const key = withNormalEscapes(href);
  const queryAt = key.indexOf('?');
  if (queryAt < 0) return boundedKey(key);
  const pairs = key.slice(queryAt + 1).split('&');
  const query = pairs.filter((pair) => pair && !TRACKING_PARAMETER.test(pair)).join('&');
  return boundedKey(query ? key.slice(0, queryAt + 1) + query : key.slice(0, queryAt));
}

/** Whether a key stands for a page, which other requests may reach too. Any other key starts with a word of its own. */
export function isUrlKey(key: string): boolean {
  return key.startsWith('http');
}

/** Starts the key of a sitemap's entry that is bound for a route. */
export const LISTED = 'listed ';
