import { DisallowedError, disallowed, errorOf, isRedirect, isShareable, type ResponseHead } from '@mannerly/fetcher';
import { registrableDomain } from '@mannerly/scheduler';
import type { CookieBridge } from './cookie-bridge.js';
import type { Kind } from './kinds.js';
import type { RenderOrder } from './types.js';
import type { PageRequest, Reply } from './wire.js';

/** A browser's pace within one visit. A stated gap or a back-off still means one at a time. */
const WITHIN_A_VISIT = { delayMs: 0, hostConcurrency: 6 };

interface Errand {
  order: RenderOrder;
  bridge: CookieBridge;
  kind: Kind;
  signal: AbortSignal;
  onTurn(): void;
}

/** Such a request goes without the user's cookies and headers, so that no page or frame can act elsewhere as the user. */
function isCrossSite({ url, headers }: PageRequest, page: URL): boolean {
  const askers = [page.hostname, URL.parse(headers.origin ?? page.origin)?.hostname];
  return askers.some((host) => !host || registrableDomain(host) !== registrableDomain(url.hostname));
}

/** One hop of a subresource, from the cache or through the door. Throws a CrawlError if there is no answer. */
export async function fetchSubresource(asked: PageRequest, errand: Errand): Promise<Reply> {
  const { order, bridge, kind, signal, onTurn } = errand;
  const { door, cookies, cache, maxWaitMs } = order;
  const { url } = asked;
  // What is in the cache may have been disallowed since.
  const ruling = await door.rulesFor(url, signal, maxWaitMs);
  if (ruling.kind !== 'rules') throw errorOf(ruling);
  const verdict = ruling.agent.check(url);
  if (!verdict.allowed) throw new DisallowedError(disallowed(url, verdict));

  const anonymous = isCrossSite(asked, order.url);
  const { cookie, ...withoutCookie } = asked.headers;
  const callers = anonymous ? {} : order.headersFor?.(url);
  if (!anonymous) await bridge.noteRequest(cookie);
  const request = anonymous ? asked : { ...asked, headers: { ...callers, ...withoutCookie } };
  const sendsCookies = anonymous ? cookie : await cookies.headerFor(url);
  const isPersonal =
    Boolean(sendsCookies || asked.headers.authorization) || !Object.keys({ ...callers }).every(isShareable);
  const purpose = (kind.isContent && order.purpose) || null;

  async function load(): Promise<Reply> {
    const policy = { maxBytes: door.settings.maxBodyBytes, wants: (head: ResponseHead) => !isRedirect(head) };
    const terms = { policy, limits: WITHIN_A_VISIT, anonymous, cookies, purpose, maxWaitMs, signal, onTurn };
    const outcome = await door.send(request, terms);
    if (outcome.kind !== 'answered') throw errorOf(outcome);
    const { status, headers, body } = outcome.response;
    if (!anonymous) bridge.noteAnswer(headers);
    return { status, headers, bytes: body?.bytes() ?? Buffer.alloc(0) };
  }
  return cache.get({ request, purpose, anonymous, isAsset: kind.isAsset, isPersonal }, load, signal);
}
