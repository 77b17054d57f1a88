import { CrawlError } from '@mannerly/fetcher';

/**
 * Twice the depth at which browsers stop nesting. Both parsers search the open elements at every tag, and
 * cheerio's `text` and `html` recurse, so with no limit a page could take hours or overflow the stack.
 */
const MAX_DEPTH = 1024;

/** parse5 lists an element's attributes again each time that it returns to the element. */
const MAX_ATTRIBUTES = 1024;
const MAX_SPARE_PARTS = 250_000;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw refusal(`its elements nest more than ${MAX_DEPTH} deep`);
}

export function checkAttributeCount(count: number): void {
  if (count > MAX_ATTRIBUTES) throw refusal(`a tag has more than ${MAX_ATTRIBUTES} attributes`);
}

/**
 * An element or an attribute takes two characters at least. But each paragraph reopens every `<b>` and `<font>` that
 * was left unclosed (HTML Standard §13.2.4.3), by which a small page could fill the memory.
 */
export function checkTreeSize(parts: number, characters: number): void {
  if (parts > characters / 2 + MAX_SPARE_PARTS) {
    throw refusal(`its unclosed tags repeat into more than ${MAX_SPARE_PARTS} elements and attributes`);
  }
}

function refusal(reason: string): CrawlError {
  return new CrawlError(
    'ERR_BODY_TOO_LARGE',
    `Selectors cannot run on this page: ${reason}. \`page.text\` still works.`,
  );
}
