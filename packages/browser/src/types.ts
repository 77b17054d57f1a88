/** Nothing here names a type of playwright-core, which a user need not have. */

import type { Cookies, CrawlError, Door, DoorRequest, Purpose, ResponseHeaders } from '@mannerly/fetcher';
import type { ResourceCache } from './cache.js';

/** Why a rendered page may lack something. If there are several causes, it is the first. */
export interface Incomplete {
  /** A script or its data was not let through, did not arrive, or was still awaited at the deadline. */
  reason: 'blocked' | 'failed' | 'outstanding';
  url?: string;
  message: string;
}

/** A rendered page while its handler runs. An action ends when the page is quiet again, and `page` then shows it. */
export interface Tab {
  /** Waits until a CSS selector matches, or for a number of milliseconds. */
  waitFor(target: string | number): Promise<void>;
  /** Clicks the first match. The tab never leaves its page: a click that would do so gives the URL, for `follow`. */
  click(selector: string): Promise<string | undefined>;
  /** Scrolls to the first match, or else to the end of the page. */
  scroll(selector?: string): Promise<void>;
  /** A PNG of the window, or of the whole page. */
  screenshot(options?: { fullPage?: boolean }): Promise<Buffer>;
}

export interface Snapshot {
  /** UTF-8. */
  html: Buffer;
  incomplete: Incomplete | undefined;
}

/** A document that has been fetched, and the terms on which the rest of its page is. */
export interface RenderOrder {
  url: URL;
  headers: ResponseHeaders;
  bytes: Buffer;
  door: Pick<Door, 'send' | 'rulesFor' | 'settings'>;
  cookies: Cookies;
  cache: ResourceCache;
  /** The caller's own headers, where the door does not know them. */
  headersFor?(url: URL): Record<string, string>;
  purpose: Purpose | undefined;
  maxWaitMs: number;
  timeoutMs: number;
  loadsMedia: boolean;
  signal?: AbortSignal;
  /** Replaces `signal` until a browser is free. */
  waitSignal?: AbortSignal;
}

/** It keeps a browser to itself until it is closed. */
export interface OpenPage {
  kind: 'page';
  snapshot: Snapshot;
  tab(onChange: (snapshot: Snapshot) => void): Tab;
  /** Resolves once no request of the page is out. */
  close(): Promise<void>;
}

/** The page sent the browser elsewhere. That request has not been made. */
export interface Navigation {
  kind: 'navigation';
  request: DoorRequest;
}

export type Rendition = OpenPage | Navigation | { kind: 'failed'; error: CrawlError; crashed: boolean };

export interface Renderer {
  /** Throws only for an abort, a fault of the state, or a Chromium that does not start. */
  render(order: RenderOrder): Promise<Rendition>;
  close(): Promise<void>;
}
