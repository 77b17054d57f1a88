import { parseDictionary, Token } from 'structured-headers';

/** What a site says about the use of a page. What it leaves unsaid is absent. */
export interface Signals {
  /** A search index, with links and excerpts. */
  search?: boolean;
  /** Input to a model's answer. */
  aiInput?: boolean;
  /** Training or tuning a model. */
  aiTrain?: boolean;
  /** TDMRep: text and data mining is reserved. */
  tdmReserved?: boolean;
  /** TDMRep: where the terms for mining are. */
  tdmPolicy?: string;
  /** The URLs on License lines. */
  licenses?: string[];
}

/** One thing that a site says, and where it says so. */
export interface Statement {
  readonly scheme: 'content-signal' | 'content-usage' | 'tdmrep' | 'rsl';
  readonly source: 'robots.txt' | 'tdmrep.json' | 'header' | 'meta';
  /** In robots.txt, counted from 1. */
  readonly line?: number;
  /** The line, header, entry or tag, for people to read. */
  readonly text: string;
  readonly signals: Signals;
}

export const USES = ['search', 'aiInput', 'aiTrain'] as const;
export type Use = (typeof USES)[number];

const SIGNAL_KEYS = { search: 'search', 'ai-input': 'aiInput', 'ai-train': 'aiTrain' } as const;
const USAGE_KEYS = { search: 'search', 'train-ai': 'aiTrain' } as const;
const MAX_EXCERPT = 200;

/** Content-Signal has no grammar, so case and separators are forgiven. */
function readContentSignal(value: string): Signals {
  const signals: Signals = {};
  const pairs = value.toLowerCase().matchAll(/(?<![\w-])(search|ai-input|ai-train)\s*=\s*"?(yes|no)\b/g);
  for (const [, key, answer] of pairs) {
    const use = SIGNAL_KEYS[key as keyof typeof SIGNAL_KEYS];
    signals[use] = answer === 'yes' && signals[use] !== false;
  }
  return signals;
}

/** Content-Usage is a structured dictionary (RFC 9651), and one that does not parse says nothing. */
function readContentUsage(value: string): Signals {
  const signals: Signals = {};
  try {
    const dictionary = parseDictionary(value);
    for (const [key, use] of Object.entries(USAGE_KEYS)) {
      const [answer] = dictionary.get(key) ?? [];
      if (answer instanceof Token && /^[yn]$/.test(String(answer))) signals[use] = String(answer) === 'y';
    }
  } catch {}
  return signals;
}

/** The schemes whose values are the same in robots.txt and in a header. */
export const PREFERENCES = {
  'content-signal': { name: 'Content-Signal', read: readContentSignal },
  'content-usage': { name: 'Content-Usage', read: readContentUsage },
} as const;

/** A site's text, made fit for a message. */
export function excerpt(text: string): string {
  return text.slice(0, MAX_EXCERPT).replace(/\p{Cc}/gu, ' ');
}

/**
 * What statements add up to, or nothing if they say nothing. No scheme outranks another, so any "no" stands. Within
 * TDMRep the later statement wins: give them in the order file, header, meta tag.
 */
export function signalsOf(statements: readonly Statement[]): Signals | undefined {
  const sum: Signals = {};
  for (const { signals } of statements) {
    const refused = USES.filter((use) => sum[use] === false);
    const licenses = signals.licenses && [...(sum.licenses ?? []), ...signals.licenses];
    Object.assign(sum, signals, licenses && { licenses });
    for (const use of refused) sum[use] = false;
  }
  return Object.keys(sum).length > 0 ? sum : undefined;
}
