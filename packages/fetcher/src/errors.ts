/** Stable names for what can go wrong. Programs match the code; people read the message. */
export type ErrorCode =
  | 'ERR_INVALID_OPTION'
  | 'ERR_INVALID_SEED'
  | 'ERR_INVALID_URL'
  | 'ERR_INVALID_REQUEST'
  | 'ERR_ROBOTS_DISALLOWED'
  | 'ERR_RESERVED'
  | 'ERR_DEFERRED'
  | 'ERR_SKIPPED'
  | 'ERR_ADDRESS_REFUSED'
  | 'ERR_NAME_NOT_FOUND'
  | 'ERR_CONNECTION'
  | 'ERR_TLS'
  | 'ERR_PROXY'
  | 'ERR_TIMEOUT'
  | 'ERR_BAD_RESPONSE'
  | 'ERR_BODY_TOO_LARGE'
  | 'ERR_TOO_MANY_REDIRECTS'
  | 'ERR_STATUS'
  | 'ERR_SITEMAP_TOO_LARGE'
  | 'ERR_NOT_A_SITEMAP'
  | 'ERR_UNSUPPORTED_TYPE'
  | 'ERR_CONVERSION'
  | 'ERR_NO_BROWSER'
  | 'ERR_RENDER'
  | 'ERR_INCOMPLETE'
  | 'ERR_HANDLER'
  | 'ERR_HANDLER_TIMEOUT'
  | 'ERR_STALLED'
  | 'ERR_MIDDLEWARE'
  | 'ERR_LISTENER'
  | 'ERR_LOGIN'
  | 'ERR_DOWNLOAD'
  | 'ERR_FILE'
  | 'ERR_STATE_REFUSED'
  | 'ERR_STATE'
  | 'ERR_OUTPUT_EXISTS'
  | 'ERR_OUTPUT';

export class CrawlError extends Error {
  override readonly name: string = 'CrawlError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function bodyTooLarge(maxBytes: number): CrawlError {
  return new CrawlError(
    'ERR_BODY_TOO_LARGE',
    `The body is larger than ${maxBytes} bytes; \`maxBodyBytes\` sets the limit.`,
  );
}

const TLS_CODE = /CERT|^ERR_(?:TLS|SSL)_|^UNABLE_TO_|^EPROTO$/;

/** Gives an error from a socket or from undici one of our codes. */
export function networkError(cause: Error, origin: string): CrawlError {
  if (cause instanceof CrawlError) return cause;
  // A name with several addresses fails with one error for each.
  const { code = '', message, name }: NodeJS.ErrnoException = cause instanceof AggregateError ? cause.errors[0] : cause;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new CrawlError('ERR_STATE', `The temporary folder has no room for a large body: ${message}.`, { cause });
  }
  if (TLS_CODE.test(code)) {
    return new CrawlError(
      'ERR_TLS',
      `No secure connection to ${origin}: ${(cause as { reason?: string }).reason ?? message}.`,
      { cause },
    );
  }
  if (name === 'HTTPParserError' || code === 'UND_ERR_HEADERS_OVERFLOW') {
    return new CrawlError('ERR_BAD_RESPONSE', `The answer of ${origin} is not valid HTTP: ${message}.`, { cause });
  }
  if (code === 'UND_ERR_INVALID_ARG' || code === 'UND_ERR_NOT_SUPPORTED') {
    return new CrawlError('ERR_INVALID_REQUEST', `The request cannot be sent: ${message}.`, { cause });
  }
  return new CrawlError('ERR_CONNECTION', `The connection to ${origin} failed: ${message}.`, { cause });
}

/** Whether the same request could succeed later. Such a failure also counts against the host. */
export function isTransient({ code }: CrawlError): boolean {
  return code === 'ERR_CONNECTION' || code === 'ERR_TIMEOUT' || code === 'ERR_PROXY';
}

/** What may be shown of something that was meant for a URL. A password can hold any character, a slash too. */
export function withoutLogin(text: string): string {
  const start = text.match(/^\W*(?:\w+:\/\/)?/)?.[0] ?? '';
  return start + text.slice(Math.max(start.length, text.lastIndexOf('@') + 1));
}

export function leaseLapsed(): CrawlError {
  return new CrawlError(
    'ERR_CONNECTION',
    "The request was cut off, as this process's lease on the host was running out.",
  );
}
