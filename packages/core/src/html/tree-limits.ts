import { CrawlError } from '@mannerly/fetcher';

/**
 * Twice the depth at which browsers stop nesting. Both parsers search the open elements at every tag, and
 * cheerio's `text` and `html` recurse, so with no limit a page could take hours or overflow the stack.
 */
const MAX_DEPTH = 1024;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw refusal(`its elements nest more than ${MAX_DEPTH} deep`);
}

/**
 * A tag takes three characters at least. But each paragraph reopens every `<b>` and `<font>` that was left
 * unclosed (HTML Standard §13.2.4.3), by which a small page could fill the memory.
 */
export function checkElementCount(count: number, characters: number): void {
  if (count > MAX_DEPTH + characters / 2)
    throw refusal('its unclosed tags make more than one element per 2 characters');
}

function refusal(reason: string): CrawlError {
  return new CrawlError(
    'ERR_BODY_TOO_LARGE',
    `Selectors cannot run on this page: ${reason}. \`page.text\` still works.`,
  );
}
