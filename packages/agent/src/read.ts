import {
  commonShape,
  fetchPage,
  isSuccess,
  mediaType,
  type Page,
  type RenderOptions,
  type RenderSettings,
  renderSettingsIn,
  renderShape,
  signalSchema,
} from '@mannerly/core';
import { CrawlError, check, type Purpose } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { type Access, type AgentOptions, forModels, openAccess } from './access.js';
import type { Content } from './content/content.js';
import { canConvert } from './content/convert.js';
import { contentOf } from './content-of.js';
import { PART_CHARS, type Part, partOf } from './part.js';
import { Recent } from './recent.js';
import { StatusError } from './status-error.js';
import { type Target, targetOf } from './target.js';

export interface ReadOptions extends AgentOptions, RenderOptions {
  /** Which part to give, counted from 1. */
  part?: number;
  /** The size of a part. Default: 20000 if `part` is given, else the whole page. */
  maxChars?: number;
  /** Sent to the URL's own origin, but for `Accept*` and `From`, which follow redirects. */
  headers?: Record<string, string>;
  /** Default: that of `fetch`, else `ai-input`. */
  purpose?: Purpose;
  signal?: AbortSignal;
}

type Whole = Content &
  Pick<Page, 'url' | 'requestedUrl' | 'contentType' | 'signals'> &
  Partial<Pick<Page, 'incomplete'>>;

/** A page as Markdown, or one part of it. */
export type Reading = Whole & Part;

const ACCEPT = 'text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, text/plain;q=0.8, */*;q=0.5';

const shape = {
  ...renderShape,
  part: z.optional(check.wholeNumber(1)),
  maxChars: z.optional(check.wholeNumber(100)),
  headers: commonShape.headers,
  signal: signalSchema,
};

const recent = new Recent<Whole>();

async function readWhole(
  target: Target,
  { fetch, ...terms }: Access,
  rendering: RenderSettings,
  signal?: AbortSignal,
): Promise<Whole> {
  const page = await fetchPage(fetch, target.url, {
    ...terms,
    signal,
    rendering,
    headers: { accept: ACCEPT, ...target.headers },
    wantsBody: ({ status, headers }) => isSuccess(status) && canConvert(mediaType(headers)),
  });
  const { url, requestedUrl, contentType, signals, incomplete } = page;
  if (!isSuccess(page.status)) throw new StatusError(page);
  if (!canConvert(contentType)) {
    throw new CrawlError('ERR_UNSUPPORTED_TYPE', `${url} is ${contentType}, which cannot be read as text.`);
  }
  return {
    url,
    requestedUrl,
    contentType,
    signals,
    ...(incomplete && { incomplete }),
    ...(await contentOf(page, signal)),
  };
}

/** Reads a page's main content as Markdown. Throws a CrawlError for a refusal, an error page or a type that is not text. */
export async function read(url: string | URL, options?: ReadOptions): Promise<Reading> {
  const opened = openAccess(shape, options);
  const access = forModels(opened.access);
  const { part = 1, maxChars = options?.part ? PART_CHARS : Infinity, headers, signal } = opened.own;
  const target = targetOf(url, headers);
  const rendering = renderSettingsIn(opened.own);
  signal?.throwIfAborted();
  const whole = await recent.forPart(part, access, [target.url.href, target.headers, rendering], () =>
    readWhole(target, access, rendering, signal),
  );
  return { ...whole, ...partOf(whole.markdown, part, maxChars) };
}
