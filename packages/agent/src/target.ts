import { Credentials } from '@mannerly/core';
import { CrawlError, httpUrl, withoutLogin } from '@mannerly/fetcher';

/** What a caller asked for. A user name and password in the URL have become a header. */
export interface Target {
  url: URL;
  /** For the URL's own site. */
  headers: Record<string, string>;
}

export function targetOf(input: string | URL, headers: Record<string, string> = {}): Target {
  const url = httpUrl(String(input));
  if (!url) {
    const shown = withoutLogin(String(input)).slice(0, 100);
    throw new CrawlError('ERR_INVALID_URL', `"${shown}" is not a whole http or https URL.`);
  }
  const credentials = new Credentials({ headers, hosts: {} });
  credentials.trust(new URL(input));
  return { url, headers: credentials.headersFor(url) };
}
