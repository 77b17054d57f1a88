export {
  type CookieJar,
  CrawlError,
  createFetch,
  DeferredError,
  DisallowedError,
  type ErrorCode,
  type FetchOptions,
  type HostOptions,
  type PoliteFetch,
  type Purpose,
} from '@mannerly/fetcher';
export { type Crawl, type CrawlOptions, crawl } from './crawl.js';
export { type Crawler, type CrawlerOptions, createCrawler, type RunOptions } from './crawler.js';
export type { CrawlEvents, Failure, Start, Warning } from './events.js';
export { fetchPage, type PageCall } from './fetch-page.js';
export type { Page, PageError } from './page.js';
export type { Middleware, MiddlewareRequest, MiddlewareResponse } from './passage/middleware.js';
export type { CrawlRequest } from './request.js';
export type { Login, LoginContext } from './routes/login.js';
export type { Context, Handler, Route, Routes } from './routes/types.js';
export type { RowMapper } from './rows.js';
export type { Seed, Seeds } from './seeds.js';
export type { Skip, SkipReason } from './skip.js';
export { crawlStatus, type ExportOptions, exportCrawl, type Status } from './state/inspect.js';
export type { Progress, Summary } from './summary.js';
