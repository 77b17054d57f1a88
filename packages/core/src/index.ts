export { CrawlError, type ErrorCode, type HostOptions } from '@mannerly/fetcher';
export { type Crawl, type CrawlOptions, crawl } from './crawl.js';
export { type Crawler, type CrawlerOptions, createCrawler } from './crawler.js';
export type { CrawlEvents, Warning } from './events.js';
export type { Page, PageError } from './page.js';
export type { Seed, Seeds } from './seeds.js';
export type { Skip, SkipReason } from './skip.js';
export type { Progress, Summary } from './summary.js';
