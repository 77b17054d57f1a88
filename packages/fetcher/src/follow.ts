import { CrawlError } from './errors.js';
import type { DoorRequest, DoorResponse } from './message.js';
import { errorOf, isWorthRetrying, type Outcome } from './outcome.js';
import { isRedirect, redirectedRequest, tooManyRedirects } from './redirect.js';

export interface FinalAnswer {
  /** The hop that was answered. */
  request: DoorRequest;
  response: DoorResponse;
  /** The URLs that led to it. */
  redirects: string[];
}

export interface FollowOptions {
  maxRedirects: number;
  retries: number;
  /** A redirect is the answer. */
  stopsAtRedirect?: boolean;
}

/** A request that changes something could do so twice if it were repeated. */
export function isSafeToRepeat(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Follows a request that is not in a frontier to its last hop. Throws whatever is not an answer. */
export async function followToEnd(
  first: DoorRequest,
  send: (request: DoorRequest) => Promise<Outcome>,
  { maxRedirects, retries, stopsAtRedirect }: FollowOptions,
): Promise<FinalAnswer> {
  const redirects: string[] = [];
  let request = first;
  let retriesLeft = retries;
  for (;;) {
    const outcome = await send(request);
    // The host's back-off spaces the tries.
    if (isWorthRetrying(outcome) && isSafeToRepeat(request.method) && retriesLeft-- > 0) {
      if (outcome.kind === 'answered') outcome.response.body?.discard();
      continue;
    }
    if (outcome.kind !== 'answered') throw errorOf(outcome);
    const { response } = outcome;
    if (stopsAtRedirect || !isRedirect(response)) return { request, response, redirects };

    response.body?.discard();
    const next = redirectedRequest(request, response);
    if (next instanceof CrawlError) throw next;
    if (redirects.push(request.url.href) > maxRedirects) throw tooManyRedirects(maxRedirects);
    request = next;
  }
}
