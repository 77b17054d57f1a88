import { CrawlError, type ErrorCode } from '@mannerly/fetcher';
import { listedIn } from '../sitemap/feed.js';
import type { Job } from './lane.js';
import { isSetback } from './revisit.js';
import type { Landed, VisitParts } from './visits.js';

/** Queues what a sitemap lists. A broken one costs a warning, and gives its error's code. */
export async function takeInSitemap(
  { request, lane }: Job,
  arrival: Landed,
  { admission, consumer, events, store, keeps, add }: VisitParts,
): Promise<'read' | 'deferred' | ErrorCode> {
  const wasRead = `read ${request.key}`;
  // Or the round would end, and all that the sitemap lists would count as gone.
  if (isSetback(arrival) && (await store.notes.get(wasRead))) {
    if (arrival.kind === 'answered') arrival.response.body?.discard();
    return 'deferred';
  }
  try {
    if (arrival.kind === 'failed') throw arrival.error;
    for await (const found of listedIn(request, arrival.response, admission, consumer.sitemapRoute)) {
      lane.work.signal.throwIfAborted();
      if (found.length > 0) await add(found);
    }
    if (keeps === 'all') await store.notes.put(wasRead, true);
    return 'read';
  } catch (error) {
    if (!(error instanceof CrawlError)) throw error;
    events.announce('warning', { url: request.url, code: error.code, message: error.message });
    return error.code;
  }
}
