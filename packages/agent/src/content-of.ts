import { describeLack, type Page } from '@mannerly/core';
import { header } from '@mannerly/fetcher';
import type { Content } from './content/content.js';
import { convert } from './content/convert.js';

/** A page's main content as Markdown. */
export async function contentOf(
  { url, headers, bytes, rendered, incomplete }: Page,
  signal?: AbortSignal,
): Promise<Content> {
  const content = await convert({ url, contentType: header(headers, 'content-type'), bytes, rendered }, signal);
  if (incomplete) content.notes.push(describeLack(incomplete));
  return content;
}
