import type { Syntax } from './engines.js';
import type { Octets } from './octets.js';

export const FIELDS = [
  'disallow',
  'allow',
  'user-agent',
  'sitemap',
  'crawl-delay',
  'request-rate',
  'visit-time',
  'clean-param',
  'host',
  'content-signal',
  'content-usage',
  'license',
] as const;
export type Field = (typeof FIELDS)[number];

type Spellings = readonly (readonly [Field, RegExp])[];

/** Google's parser takes any key that starts with one of these. */
const PREFIXES: Spellings = [
  ['user-agent', /^user[- ]?agent/],
  ['allow', /^allow/],
  ['disallow', /^(disallow|dissallow|dissalow|disalow|diasllow|disallaw)/],
  ['sitemap', /^site-?map/],
];

/** Tested against a key's letters alone. */
const MISSPELLINGS: Spellings = [
  ['user-agent', /^u?sers?ag[ea]?nt/],
  ['allow', /^al{1,3}ow(s|ed)?$/],
  ['disallow', /^d[aeis]{1,5}l{1,3}[ao]{1,2}w|^disal{1,3}o$/],
  ['sitemap', /^sitemaps?$/],
  ['crawl-delay', /^craw?l?(er)?del[ae]?y$/],
  ['request-rate', /^requests?rate$/],
  ['visit-time', /^visitt?imes?$/],
  ['clean-param', /^cleanparams?$/],
  ['host', /^host$/],
  ['content-signal', /^contentsignals?$/],
  ['content-usage', /^contentusage$/],
  ['license', /^licen[cs]e$/],
];

const lookUp = (spellings: Spellings, key: string) => spellings.find(([, spelling]) => spelling.test(key))?.[0];

export function fieldNamed(key: Octets, keys: Syntax['keys']): Field | undefined {
  const name = key.toLowerCase();
  const exact = FIELDS.find((field) => field === name);
  if (exact || keys === 'exact') return exact;
  return keys === 'prefix' ? lookUp(PREFIXES, name) : lookUp(MISSPELLINGS, name.replace(/[\s_\x80-\xff-]/g, ''));
}
