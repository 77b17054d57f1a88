export { CrawlError, type ErrorCode } from './errors.js';
