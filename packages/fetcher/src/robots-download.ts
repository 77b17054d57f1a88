import { MAX_ROBOTS_BYTES } from '@mannerly/robots';
import type { RobotsCopy } from '@mannerly/scheduler';
import { CrawlError } from './errors.js';
import { type BodyPolicy, type DoorRequest, type DoorResponse, headerList, isTrouble } from './message.js';
import type { Answered, Deferred, Failed } from './outcome.js';
import { isRedirect, redirectedRequest } from './redirect.js';

/** RFC 9309 §2.3.1.2. */
const MAX_REDIRECTS = 5;
/** RFC 9309 §2.4. */
const MAX_LIFETIME_MS = 24 * 3600 * 1000;
const MIN_LIFETIME_MS = 60_000;

/** One byte more than is read, so that the parser can tell a line that the limit cut. */
const POLICY: BodyPolicy = { maxBytes: MAX_ROBOTS_BYTES + 1, truncate: true, wants: ({ status }) => status < 300 };

/** Sends a hop that skips the gatekeeper and the gap, and nothing else. */
export type SendUngated = (
  request: DoorRequest,
  options: { policy: BodyPolicy; maxWaitMs?: number },
) => Promise<Answered | Deferred | Failed>;

export type Download =
  | { kind: 'copy'; copy: RobotsCopy }
  /** The site's wishes are unknown for now. */
  | { kind: 'unreachable'; why: string }
  | Deferred
  | Failed;

function copyOf({ body, headers }: DoorResponse, now: number): RobotsCopy {
  const maxAge = headerList(headers, 'cache-control').match(/\bmax-age="?(\d+)/i)?.[1];
  const lifetime = Math.min(MAX_LIFETIME_MS, Math.max(MIN_LIFETIME_MS, Number(maxAge ?? Infinity) * 1000));
  return { base64: body?.bytes().toString('base64') ?? '', fetchedAt: now, expiresAt: now + lifetime };
}

/** One try at an origin's robots.txt. A 4xx, or redirects that lead nowhere, give an empty copy: no rules. */
export async function downloadRobots(
  origin: string,
  send: SendUngated,
  maxWaitMs: number | undefined,
): Promise<Download> {
  let request: DoorRequest = {
    url: new URL('/robots.txt', origin),
    method: 'GET',
    headers: { accept: 'text/plain,*/*' },
  };
  for (let redirects = 0; ; redirects++) {
    const outcome = await send(request, { policy: POLICY, maxWaitMs });
    if (outcome.kind === 'deferred') return outcome;
    if (outcome.kind === 'failed') {
      const { code, message } = outcome.error;
      const isFinal = code === 'ERR_NAME_NOT_FOUND' || code === 'ERR_ADDRESS_REFUSED';
      return isFinal ? outcome : { kind: 'unreachable', why: message };
    }

    const { response } = outcome;
    // RFC 9309 §2.3.1.4 closes the site on a 5xx. A 429 leaves its wishes just as unknown.
    if (isTrouble(response.status)) return { kind: 'unreachable', why: `It answers ${response.status}.` };
    const next = isRedirect(response) && redirects < MAX_REDIRECTS && redirectedRequest(request, response);
    if (!next || next instanceof CrawlError) return { kind: 'copy', copy: copyOf(response, Date.now()) };
    request = next;
  }
}
