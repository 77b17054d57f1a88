import { describeLack, type Page } from '@mannerly/core';
import { abortable, header } from '@mannerly/fetcher';
import { type Content, convert } from './content/convert.js';

const ADVISES_A_BROWSER = /without JavaScript/;

/** A page's main content as Markdown. */
export async function contentOf(
  { url, headers, bytes, rendered, incomplete }: Page,
  signal?: AbortSignal,
): Promise<Content> {
  const content = await abortable(convert({ url, contentType: header(headers, 'content-type'), bytes }), signal);
  if (!rendered) return content;
  const notes = content.notes.filter((note) => !ADVISES_A_BROWSER.test(note));
  return { ...content, notes: incomplete ? [...notes, describeLack(incomplete)] : notes };
}
