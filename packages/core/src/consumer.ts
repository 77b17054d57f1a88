import type { OpenPage } from '@mannerly/browser';
import { CrawlError, type ResponseHead } from '@mannerly/fetcher';
import type { FrontierRequest } from '@mannerly/scheduler';
import { isText, mediaType } from './media-type.js';
import type { Settings } from './options.js';
import type { FetchedPage } from './page.js';
import type { Passage } from './passage/passage.js';
import type { RenderMode } from './render/options.js';
import type { Follow, RequestSpec } from './request.js';

export interface Visit {
  page: FetchedPage;
  request: FrontierRequest;
  /** The door itself, for files. */
  door: Passage;
  /** The page in its browser, for a consumer that `usesTabs`. */
  opened?: OpenPage;
  /** Aborts when the result is no longer wanted. */
  signal: AbortSignal;
}

/** What a page gave. It counts only once it is committed. */
export interface Harvest {
  follows: readonly Follow[];
  /** Each as JSON. */
  items: string[];
  /** Makes the page a failure. */
  error?: CrawlError;
  /** Asks for the page again, if it has tries left. */
  retry?: boolean;
}

/** What the loop hands pages to. */
export interface Consumer {
  /** How many pages it can work on at once. */
  readonly width: number;
  /** Whether it is the items that tell of a change in a page, and not the body. */
  readonly judgesByItems: boolean;
  /** The route that sitemaps feed, if there are routes. */
  readonly sitemapRoute?: string;
  /** Whether it acts on a rendered page, which must then stay open. */
  readonly usesTabs?: boolean;
  /** Whether it wants any page rendered. */
  readonly renders: boolean;
  renderModeFor(request: FrontierRequest): RenderMode;
  /** Changes whenever the same body could give other items, so that a refresh does not keep the old ones. */
  versionFor(request: FrontierRequest): string;
  /** Throws if a seed cannot be served. */
  checkSeed?(seed: RequestSpec | undefined): void;
  wantsBody(head: ResponseHead): boolean;
  consume(visit: Visit): Harvest | Promise<Harvest>;
}

export function wantsText({ binaries }: Settings): Consumer['wantsBody'] {
  return ({ headers }) => binaries || isText(mediaType(headers));
}

export function rendersAlike({ render }: Settings): Pick<Consumer, 'renders' | 'renderModeFor'> {
  return { renders: render !== false, renderModeFor: () => render };
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** An error page's links are left alone: it is served at any path, so its relative links never end. */
export function everyLink(page: FetchedPage, { maxDepth }: Settings): readonly string[] {
  return isSuccess(page.status) && maxDepth > 0 ? page.scan.links : [];
}

export function statusError(status: number): CrawlError {
  return new CrawlError('ERR_STATUS', `The answer has the status ${status}.`);
}
