import { type CallOptions, clientOf, type PoliteFetch, type ResponseHead } from '@mannerly/fetcher';
import { FetchedPage } from './page.js';
import { whileVisited } from './render/open-visits.js';
import type { RenderSettings } from './render/options.js';

export interface PageCall extends Pick<CallOptions, 'signal' | 'maxWaitMs' | 'purpose'> {
  /** Names are in lower case. */
  headers?: Record<string, string>;
  /** Default: every body is downloaded. */
  wantsBody?(head: ResponseHead): boolean;
  rendering?: RenderSettings;
}

/** One page outside any crawl, of any status. Throws a CrawlError if it is refused or no answer comes. */
export async function fetchPage(fetch: PoliteFetch, url: URL, call: PageCall = {}): Promise<FetchedPage> {
  const { headers, wantsBody = () => true, rendering, ...options } = call;
  const client = clientOf(fetch);
  const { maxBodyBytes, robotsToken } = client.door.settings;
  const policy = { maxBytes: maxBodyBytes, wants: wantsBody };
  const first = { url, method: 'GET', headers };
  const terms = { ...options, policy, holdBack: (hop: URL) => whileVisited(client, hop) };
  const { request, response, redirects } = rendering?.render
    ? await (await import('./render/in-call.js')).callAndRender(client, first, terms, rendering)
    : await client.call(first, terms);
  response.body?.bytes();
  return new FetchedPage({ url: request.url.href, redirects, depth: 0 }, response, { robotsToken, parser: 'parse5' });
}
