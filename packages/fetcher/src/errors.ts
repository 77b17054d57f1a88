/** Stable names for what can go wrong. Programs match the code; people read the message. */
export type ErrorCode =
  | 'ERR_INVALID_OPTION'
  | 'ERR_INVALID_SEED'
  | 'ERR_INVALID_URL'
  | 'ERR_ROBOTS_DISALLOWED'
  | 'ERR_DEFERRED'
  | 'ERR_SKIPPED'
  | 'ERR_ADDRESS_REFUSED'
  | 'ERR_NAME_NOT_FOUND'
  | 'ERR_CONNECTION'
  | 'ERR_TLS'
  | 'ERR_TIMEOUT'
  | 'ERR_BAD_RESPONSE'
  | 'ERR_BODY_TOO_LARGE'
  | 'ERR_TOO_MANY_REDIRECTS'
  | 'ERR_STATUS'
  | 'ERR_SITEMAP_TOO_LARGE'
  | 'ERR_NOT_A_SITEMAP'
  | 'ERR_OUTPUT';

export class CrawlError extends Error {
  override readonly name: string = 'CrawlError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
