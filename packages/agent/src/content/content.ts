import { CrawlError } from '@mannerly/fetcher';

export interface Content {
  kind: 'html' | 'markdown' | 'text' | 'json' | 'pdf';
  markdown: string;
  title?: string;
  lang?: string;
  description?: string;
  /** ISO 8601: a day, or an instant in UTC. */
  published?: string;
  modified?: string;
  /** What a reader should know before taking `markdown` for the whole page. */
  notes: string[];
}

type Facts = Pick<Content, 'title' | 'lang' | 'description' | 'published' | 'modified'>;

const MAX_FACT_CHARS = 1000;

/** Makes one short line of each thing that a document says of itself, and leaves out what is empty or malformed. */
export function tidyFacts(stated: { [Name in keyof Facts]: unknown }): Facts {
  const facts = {
    title: oneLine(stated.title),
    lang: oneLine(stated.lang)
      .replaceAll('_', '-')
      .match(/^[a-z]{2,3}(?:-[a-z\d]{1,8})*\b/i)?.[0],
    description: oneLine(stated.description),
    published: isoDate(oneLine(stated.published)),
    modified: isoDate(oneLine(stated.modified)),
  };
  // A copy, because a string cut from a page keeps the whole page alive.
  return structuredClone(Object.fromEntries(Object.entries(facts).filter(([, value]) => value)));
}

function oneLine(value: unknown): string {
  if (typeof value !== 'string') return '';
  const line = value.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.slice(0, MAX_FACT_CHARS).toWellFormed();
}

/** A time with no zone is no instant, so only its day is kept. */
function isoDate(text: string): string | undefined {
  const hasZone = /\d:\d\d.*(?:Z|GMT|UTC|[+-]\d\d:?\d\d)$/.test(text);
  const day = text.match(/^\d{4}-\d\d-\d\d/)?.[0];
  // `Date` finds a date in nearly anything, and guesses whether 03/04 is in March.
  if (!day && !/[a-z]{3}.* \d{4}\b/i.test(text)) return undefined;
  return hasZone ? (new Date(text).toJSON() ?? undefined) : new Date(day ?? `${text} UTC`).toJSON()?.slice(0, 10);
}

export function conversionError(reason: string, cause?: unknown): CrawlError {
  return new CrawlError('ERR_CONVERSION', `The page cannot be turned into Markdown: ${reason}.`, { cause });
}

/** Counts characters that the output repeats: a base URL in each link, a merged cell in each row. */
export type Spend = (characters: number) => void;

/** Without a budget, a small page could repeat itself into gigabytes. */
export function budgetFor(source: string): Spend {
  let left = 1_000_000 + 10 * source.length;
  return (characters) => {
    left -= characters;
    if (left < 0) throw conversionError('its links and merged cells repeat into more than 10 times its size');
  };
}
