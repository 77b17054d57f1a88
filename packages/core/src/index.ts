export type { Incomplete, Tab } from '@mannerly/browser';
export {
  type CookieJar,
  CrawlError,
  createFetch,
  DeferredError,
  DisallowedError,
  type ErrorCode,
  type FetchOptions,
  type Hop,
  type HostOptions,
  type PoliteFetch,
  type Purpose,
  ReservedError,
  type SigningOptions,
} from '@mannerly/fetcher';
export type { Signals, Statement } from '@mannerly/robots';
export { causedBy } from './caused-by.js';
export { isSuccess } from './consumer.js';
export { type Crawl, type CrawlOptions, crawl } from './crawl.js';
export { type Crawler, createCrawler, type RunOptions } from './crawler.js';
export type { CrawlerOptions } from './crawler-options.js';
export { Credentials } from './credentials.js';
export type { CrawlEvents, Failure, Start, Warning } from './events.js';
export { withDoorSettings } from './exit.js';
export { fetchPage, type PageCall } from './fetch-page.js';
export { jsonLdOf, loadDom } from './html/dom.js';
export { isHtml, mediaType } from './media-type.js';
export { commonShape, signalSchema } from './options.js';
export type { Page, PageError } from './page.js';
export type { Middleware, MiddlewareRequest, MiddlewareResponse } from './passage/middleware.js';
export { describeLack } from './render/document.js';
export {
  type RenderMode,
  type RenderOptions,
  type RenderSettings,
  renderSettingsIn,
  renderShape,
} from './render/options.js';
export type { CrawlRequest } from './request.js';
export { safeSegment } from './routes/file-name.js';
export type { Login, LoginContext } from './routes/login.js';
export type { Context, Handler, Route, Routes } from './routes/types.js';
export type { RowMapper } from './rows.js';
export type { Seed, Seeds } from './seeds.js';
export { SITEMAP_POLICY } from './sitemap/feed.js';
export type { Skip, SkipReason } from './skip.js';
export type { StateAddress } from './state/address.js';
export { type ExportOptions, exportCrawl } from './state/export.js';
export { crawlStatus, type Status } from './state/status.js';
export type { Progress, Summary } from './summary.js';
export { digest, urlKey } from './url/identity.js';
export type { Pattern } from './url/pattern.js';
export { rootAfterRedirect, Scope } from './url/scope.js';

/** The reader brings an XML parser, which most programs never need. */
export const loadSitemapReader = () => import('./sitemap/read.js');
