import type { Page } from '@mannerly/core';
import { abortable, header } from '@mannerly/fetcher';
import { type Content, convert } from './content/convert.js';

/** A page's main content as Markdown. */
export function contentOf({ url, headers, bytes }: Page, signal?: AbortSignal): Promise<Content> {
  return abortable(convert({ url, contentType: header(headers, 'content-type'), bytes }), signal);
}
