import { fetchPage, type PageCall } from '@mannerly/core';
import { CrawlError } from '@mannerly/fetcher';
import type { Visit } from '../visit.js';

/** One page, through the gatekeeper and in its turn. A guess that is refused or fails is no news. */
export function probe(visit: Visit, url: URL, wantsBody?: PageCall['wantsBody']) {
  return fetchPage(visit.fetch, url, { purpose: null, wantsBody }).catch((error) => {
    if (error instanceof CrawlError) return undefined;
    throw error;
  });
}
