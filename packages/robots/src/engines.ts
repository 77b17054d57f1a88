import type { Field } from './fields.js';

/** Which percent-escapes equal the character they stand for. */
export type Escapes = 'none' | 'unreserved' | 'all-but-delimiters';

/** How an engine reads the text of a file. */
export interface Syntax {
  /** Which field names count: the exact ones, Google's prefixes and typos, or whatever the author plainly meant. */
  readonly keys: 'exact' | 'prefix' | 'intended';
  /** Which characters make a crawler's name. `intended` also reads lists and whole User-Agent strings. */
  readonly names: 'letters' | 'alphanumeric' | 'intended';
  readonly escapes: Escapes;
  /** Reads UTF-16, stray blanks, `2,5` and `10s`, relative Sitemap lines and paths that lack their slash. */
  readonly forgiving: boolean;
  /** `Allow: /a/index.html` also allows `/a/`. */
  readonly indexAllowsFolder: boolean;
  readonly maxLineBytes: number;
}

/** `last-good-copy` stays out when it has none; `pause-then-last-good-copy` allows all after its pause. */
export type FetchOutcome = 'allow-all' | 'disallow-all' | 'last-good-copy' | 'pause-then-last-good-copy' | 'unknown';

/** What the real engine does when it fetches the file. It is for reports: a crawl always behaves as `polite`. */
export interface Fetching {
  /** Any 2xx but 200 counts as a client error. */
  readonly needs200?: boolean;
  readonly clientError: FetchOutcome;
  readonly tooManyRequests: FetchOutcome;
  readonly serverError: FetchOutcome;
  readonly maxRedirects?: number;
  readonly maxBytes?: number;
  readonly oversize: 'ignore-rest' | 'allow-all' | 'unknown';
}

export interface Engine {
  readonly syntax: Syntax;
  /** Which of Crawl-delay, Request-rate, Visit-time and Clean-param it acts on. */
  readonly honours: readonly Field[];
  /** The groups that the engine's own crawlers try, in order, after their own. Any other crawler tries `*`. */
  readonly fallbacks: readonly { readonly tokens: RegExp; readonly groups: readonly string[] }[];
  readonly fetching: Fetching;
}

/** RFC 9309 §2.5: the lowest limit allowed. */
export const MAX_ROBOTS_BYTES = 500 * 1024;

export const ENGINE_NAMES = ['polite', 'rfc9309', 'google', 'bing', 'yandex', 'seznam'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

const standard: Syntax = {
  keys: 'exact',
  names: 'letters',
  escapes: 'unreserved',
  forgiving: false,
  indexAllowsFolder: false,
  maxLineBytes: MAX_ROBOTS_BYTES,
};

const firstPart = { maxRedirects: 5, maxBytes: MAX_ROBOTS_BYTES, oversize: 'ignore-rest' } as const;

export const ENGINES: Readonly<Record<EngineName, Engine>> = {
  polite: {
    syntax: { ...standard, keys: 'intended', names: 'intended', escapes: 'all-but-delimiters', forgiving: true },
    honours: ['crawl-delay', 'request-rate', 'visit-time', 'clean-param'],
    fallbacks: [],
    fetching: {
      ...firstPart,
      clientError: 'allow-all',
      tooManyRequests: 'last-good-copy',
      serverError: 'last-good-copy',
    },
  },
  rfc9309: {
    syntax: standard,
    honours: [],
    fallbacks: [],
    fetching: { ...firstPart, clientError: 'allow-all', tooManyRequests: 'allow-all', serverError: 'disallow-all' },
  },
  google: {
    syntax: { ...standard, keys: 'prefix', escapes: 'none', indexAllowsFolder: true, maxLineBytes: 16_663 },
    honours: [],
    fallbacks: [
      { tokens: /^(googlebot-(image|video|news)|google-(inspectiontool|cloudvertexbot))$/, groups: ['googlebot', '*'] },
      { tokens: /^(adsbot-google(-mobile)?|apis-google|mediapartners-google)$/, groups: [] },
    ],
    fetching: {
      ...firstPart,
      clientError: 'allow-all',
      tooManyRequests: 'pause-then-last-good-copy',
      serverError: 'pause-then-last-good-copy',
    },
  },
  bing: {
    syntax: { ...standard, names: 'alphanumeric' },
    honours: ['crawl-delay'],
    fallbacks: [{ tokens: /^bingbot$/, groups: ['msnbot', '*'] }],
    fetching: { clientError: 'allow-all', tooManyRequests: 'unknown', serverError: 'unknown', oversize: 'unknown' },
  },
  yandex: {
    syntax: { ...standard, names: 'alphanumeric' },
    honours: ['clean-param'],
    fallbacks: [
      { tokens: /^yandex(direct(dyn)?|metrika|favicons|calendar|additional(bot)?|videoparser)$/, groups: [] },
      { tokens: /^(yandex(mobile|accessibility|screenshot)bot|yadirectfetcher)$/, groups: [] },
      { tokens: /^yandex/, groups: ['yandex', '*'] },
    ],
    fetching: {
      needs200: true,
      clientError: 'allow-all',
      tooManyRequests: 'allow-all',
      serverError: 'allow-all',
      maxBytes: MAX_ROBOTS_BYTES,
      oversize: 'allow-all',
    },
  },
  seznam: {
    syntax: { ...standard, names: 'alphanumeric' },
    honours: ['crawl-delay', 'request-rate', 'visit-time'],
    fallbacks: [],
    fetching: { clientError: 'unknown', tooManyRequests: 'unknown', serverError: 'unknown', oversize: 'unknown' },
  },
};
