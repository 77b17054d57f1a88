import { STATUS_CODES } from 'node:http';
import type { Page } from '@mannerly/core';
import { CrawlError, header } from '@mannerly/fetcher';

/** Such as "404 Not Found". */
export const statusText = (status: number): string => `${status} ${STATUS_CODES[status] ?? ''}`.trim();

/** The answer is an error page. */
export class StatusError extends CrawlError {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  /** What a 402 asks for. */
  readonly price: Page['price'];
  /** The Retry-After header, as it came. */
  readonly retryAfter: string | undefined;

  constructor({ url, status, headers, price }: Pick<Page, 'url' | 'status' | 'headers' | 'price'>) {
    super('ERR_STATUS', `${url} answers ${statusText(status)}.${price ? ` Its price is ${price}.` : ''}`);
    this.url = url;
    this.status = status;
    this.price = price;
    this.retryAfter = header(headers, 'retry-after');
  }
}
