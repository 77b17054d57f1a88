/** What a crawl and a single call both do before and after a page is rendered. */

import type { Incomplete, Navigation, RenderOrder } from '@mannerly/browser';
import {
  type CrawlError,
  type DoorRequest,
  type DoorResponse,
  decodeText,
  header,
  redirectedRequest,
} from '@mannerly/fetcher';
import { isSuccess } from '../consumer.js';
import { isHtml, mediaType } from '../media-type.js';
import type { RenderMode, RenderSettings } from './options.js';
import { isShell } from './shell.js';

export function needsRendering(mode: RenderMode, { status, headers, body }: DoorResponse): boolean {
  if (!mode || !body?.size || !isSuccess(status) || !isHtml(mediaType(headers))) return false;
  return mode === true || isShell(decodeText(body.bytes(), header(headers, 'content-type')));
}

export function documentOrder(url: URL, { headers, body }: DoorResponse, settings: RenderSettings) {
  return {
    url,
    headers,
    bytes: body?.bytes() ?? Buffer.alloc(0),
    timeoutMs: settings.renderTimeoutMs,
    loadsMedia: settings.renderMedia,
  } satisfies Partial<RenderOrder>;
}

export function describeLack({ url, message }: Incomplete): string {
  return `The page is incomplete${url ? ` without ${url}` : ''}. ${message}`;
}

/** A script's navigation as the hop of a redirect, with the form that it submits, if any. */
export function hopAfter(hop: DoorRequest, { request }: Navigation): DoorRequest | CrawlError {
  const next = redirectedRequest(hop, { status: 303, headers: { location: request.url.href } });
  if (next instanceof Error || request.method === 'GET') return next;
  const ofTheForm = Object.entries(request.headers ?? {}).filter(([name]) => /^(?:content-type|origin)$/.test(name));
  const headers = { ...next.headers, ...Object.fromEntries(ofTheForm) };
  return { ...next, method: request.method, headers, body: request.body };
}
