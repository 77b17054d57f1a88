import { type CallOptions, clientOf, type PoliteFetch, type ResponseHead } from '@mannerly/fetcher';
import { FetchedPage } from './page.js';

export interface PageCall extends Pick<CallOptions, 'signal' | 'maxWaitMs' | 'purpose'> {
  /** Names are in lower case. */
  headers?: Record<string, string>;
  /** Default: every body is downloaded. */
  wantsBody?(head: ResponseHead): boolean;
}

/** One page outside any crawl, of any status. Throws a CrawlError if it is refused or no answer comes. */
export async function fetchPage(fetch: PoliteFetch, url: URL, call: PageCall = {}): Promise<FetchedPage> {
  const { headers, wantsBody = () => true, ...options } = call;
  const client = clientOf(fetch);
  const { maxBodyBytes, robotsToken } = client.door.settings;
  const policy = { maxBytes: maxBodyBytes, wants: wantsBody };
  const { request, response, redirects } = await client.call({ url, method: 'GET', headers }, { ...options, policy });
  response.body?.bytes();
  return new FetchedPage({ url: request.url.href, redirects, depth: 0 }, response, { robotsToken, parser: 'parse5' });
}
