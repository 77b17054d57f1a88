import { CrawlError, httpUrl } from '@mannerly/fetcher';

export type Seed = string | URL;
/** An array is checked whole before any request. Any other iterable is read as the crawl goes. */
export type Seeds = Seed | Iterable<Seed> | AsyncIterable<Seed>;

export interface ParsedSeed {
  url: URL;
  /** As given: with its user name and password. */
  given: URL;
}

export function parseSeed(seed: unknown): ParsedSeed {
  const text = String(seed);
  const url = httpUrl(text);
  if (url) return { url, given: text.includes('@') ? new URL(text) : url };
  const shown = text.replace(/[^/]*@/, '').slice(0, 200);
  const hint = text.includes('://') ? '' : ' It needs its scheme, as in https://example.com/.';
  throw new CrawlError('ERR_INVALID_SEED', `The seed "${shown}" is no http or https URL.${hint}`);
}

export function seedSource(seeds: Seeds): readonly Seed[] | Iterable<Seed> | AsyncIterable<Seed> {
  if (seeds instanceof Set) return [...seeds];
  const isMany =
    typeof seeds === 'object' && seeds !== null && (Symbol.iterator in seeds || Symbol.asyncIterator in seeds);
  return isMany ? seeds : [seeds];
}
