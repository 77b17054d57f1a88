import { CrawlError, type DoorResponse } from '@mannerly/fetcher';
import { type Chunks, sitemapText } from './decode.js';
import type { FormatReader, OnEntry, SitemapEntry } from './entry.js';
import { textReader } from './text.js';
import { xmlReader } from './xml.js';

/** The limit of sitemaps.org, for indexes too. */
const MAX_ENTRIES = 50_000;

/** Reads the answer to a request for a sitemap, and frees its body. */
export async function* entriesIn({ status, body }: DoorResponse): AsyncGenerator<SitemapEntry[]> {
  if (!body) throw new CrawlError('ERR_STATUS', `The sitemap answers ${status}.`);
  try {
    yield* readSitemap(body.chunks());
  } finally {
    body.discard();
  }
}

/**
 * Streams the entries of a sitemap, sitemap index, RSS or Atom feed or list of URLs, gzipped or not, in batches.
 * Whatever comes before a fault or a limit is yielded before the error is thrown.
 */
export async function* readSitemap(chunks: Chunks): AsyncGenerator<SitemapEntry[]> {
  const batch: SitemapEntry[] = [];
  let count = 0;
  const onEntry: OnEntry = (entry) => {
    if (++count > MAX_ENTRIES) {
      throw new CrawlError(
        'ERR_SITEMAP_TOO_LARGE',
        'The sitemap is over the limit of 50,000 entries; the rest was not read.',
      );
    }
    batch.push(entry);
  };

  try {
    let reader: FormatReader | undefined;
    for await (const text of sitemapText(chunks)) {
      reader ??= readerFor(text, onEntry);
      reader?.write(text);
      if (batch.length > 0) yield batch.splice(0);
    }
    reader?.end();
  } finally {
    if (batch.length > 0) yield batch;
  }
}

/** None while the file is still blank. */
function readerFor(text: string, onEntry: OnEntry): FormatReader | undefined {
  const [first] = text.trimStart();
  if (first === undefined) return undefined;
  return first === '<' ? xmlReader(onEntry) : textReader(onEntry);
}
