import type { ResponseHead } from '@mannerly/fetcher';
import type { Discovery, FrontierRequest } from '@mannerly/scheduler';
import type { Admission, Source } from './admission.js';
import { isText, mediaType } from './media-type.js';
import type { Settings } from './options.js';
import type { FetchedPage } from './page.js';

/** A page, with what a consumer needs to lead the crawl on from it. */
export interface Visit {
  page: FetchedPage;
  request: FrontierRequest;
  admission: Admission;
  /** What the page passes on to its links. */
  source(): Source;
  /** Aborts when the result is no longer wanted. */
  signal: AbortSignal;
}

/** What is committed with a page. */
export interface Harvest {
  found: Discovery[];
  /** Each as JSON. */
  items: string[];
}

/** What the loop hands pages to. */
export interface Consumer {
  wantsBody(head: ResponseHead): boolean;
  consume(visit: Visit): Harvest | Promise<Harvest>;
}

export function wantsText({ binaries }: Settings): Consumer['wantsBody'] {
  return ({ headers }) => binaries || isText(mediaType(headers));
}

/** An error page's links are left alone: it is served at any path, so its relative links never end. */
export function everyLink({ page, admission, source }: Visit): Discovery[] {
  return page.status >= 200 && page.status < 300 && !admission.isList ? admission.links(page.scan.links, source()) : [];
}
