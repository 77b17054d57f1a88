import { toOctets } from './octets.js';
import { compilePattern, matches } from './pattern.js';
import { excerpt, type Signals, type Statement } from './signals.js';
import { targetOf } from './target.js';

const ESCAPES = 'all-but-delimiters';
const MAX_POLICY_LENGTH = 2048;

/** What a tdmrep.json says of a URL. */
export type TdmRep = (url: string | URL) => Statement | undefined;

/** TDMRep has the same two properties in its file, in headers and in meta tags. Any value but 0 or 1 is unset. */
export function tdmStatement(source: Statement['source'], property: (name: string) => unknown): Statement | undefined {
  const [reservation, policy] = ['tdm-reservation', 'tdm-policy'].map((name) => {
    const value = property(name);
    return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  });
  const signals: Signals = {};
  if (reservation === '0' || reservation === '1') signals.tdmReserved = reservation === '1';
  if (policy && policy.length <= MAX_POLICY_LENGTH) signals.tdmPolicy = policy;
  if (Object.keys(signals).length === 0) return undefined;
  const text = excerpt('tdmReserved' in signals ? `tdm-reservation: ${reservation}` : `tdm-policy: ${policy}`);
  return { scheme: 'tdmrep', source, text, signals };
}

function entriesIn(json: string): Record<string, unknown>[] {
  try {
    return [JSON.parse(json)].flat().filter((entry) => typeof entry?.location === 'string');
  } catch {
    // Many sites answer every unknown path with a page of HTML.
    return [];
  }
}

/** Unlike in robots.txt, the first location that matches wins. */
export function parseTdmRep(json: string): TdmRep {
  const rules = entriesIn(json).map((entry) => ({
    pattern: compilePattern(toOctets(String(entry.location)), ESCAPES),
    statement: tdmStatement('tdmrep.json', (name) => entry[name]),
  }));
  return (url) => {
    const target = targetOf(url, ESCAPES);
    return rules.find(({ pattern }) => matches(pattern, target))?.statement;
  };
}
