export { CrawlError, type ErrorCode } from './errors.js';
export { decoderFor, decodeText, encodingOf, SNIFFED_BYTES } from './charset.js';
