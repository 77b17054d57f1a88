import {
  abortable,
  type BodyPolicy,
  CrawlError,
  type Door,
  type DoorRequest,
  type DoorResponse,
  isRedirect,
  isTransient,
  isTrouble,
  type OriginRules,
  type Outcome,
  redirectedRequest,
  tooManyRedirects,
} from '@mannerly/fetcher';
import { type FrontierRequest, hostName, type Store } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import type { Settings } from '../options.js';
import { type Skip, skipOf } from '../skip.js';
import { isUrlKey } from '../url/identity.js';
import { rootAfterRedirect } from '../url/scope.js';
import type { Backlog } from './backlog.js';
import type { Job } from './lane.js';

/** Where a request's hops on one host have led. */
export type Arrival =
  | { kind: 'answered'; response: DoorResponse }
  | { kind: 'failed'; error: CrawlError }
  | { kind: 'skipped'; skip: Skip }
  /** To be tried again, behind its host's other URLs. */
  | { kind: 'retry' }
  /** Redirected to another host, whose own lane goes on with it. */
  | { kind: 'moved' };

export interface JourneyParts {
  settings: Settings;
  door: Door;
  store: Store;
  admission: Admission;
  backlog: Backlog;
  policyFor(request: FrontierRequest): BodyPolicy;
  /** Called with an origin's rules before its first request on a lane. */
  onRules(job: Job, url: URL, rules: OriginRules): void;
}

function skipped(request: FrontierRequest, reason: Skip['reason'], details?: Partial<Skip>): Arrival {
  return { kind: 'skipped', skip: { ...skipOf(request, reason), ...details } };
}

/** Takes jobs through the door, hop by hop. */
export class Journeys {
  readonly #parts: JourneyParts;

  constructor(parts: JourneyParts) {
    this.#parts = parts;
  }

  async travel(job: Job): Promise<Arrival> {
    if (job.request.root) this.#parts.admission.widen(job.request.root);
    for (;;) {
      const arrival = await this.#hop(job);
      if (arrival) return arrival;
    }
  }

  /** Resolves to nothing after a redirect that is to be followed. */
  async #hop(job: Job): Promise<Arrival | undefined> {
    const { door, backlog, policyFor, onRules } = this.#parts;
    const { lane, request } = job;
    const { signal: waitSignal } = lane.waits;
    const hop = {
      url: new URL(request.url),
      method: request.method ?? 'GET',
      headers: request.headers,
      body: request.body,
    };

    const ruling = await door.rulesFor(hop.url, waitSignal);
    if (ruling.kind === 'rules' && !lane.knownOrigins.has(hop.url.origin)) {
      lane.knownOrigins.add(hop.url.origin);
      onRules(job, hop.url, ruling);
    }

    if (isUrlKey(request.key)) await this.#moveTo(job, this.#parts.admission.keyOf(hop.url));
    const { spot } = job;
    while (spot.busy) await abortable(spot.freed.wait(), waitSignal);
    if (spot.landed) return skipped(request, 'duplicate');

    spot.busy = true;
    try {
      const options = { policy: policyFor(request), background: true, holdBack: backlog.whileFull };
      const outcome = await door.send(hop, { ...options, waitSignal, signal: lane.work.signal });
      const arrival = this.#judge(job, hop, outcome);
      spot.landed = arrival?.kind === 'answered' || arrival?.kind === 'failed';
      return arrival;
    } finally {
      spot.busy = false;
      spot.freed.open();
    }
  }

  /** A redirect, or the origin's Clean-param lines, can show a request to be for another page than it seemed. */
  async #moveTo(job: Job, key: string): Promise<void> {
    if (key === job.spot.key) return;
    const { landings } = job.lane;
    landings.release(job.spot);
    job.spot = landings.hold(key);
    if (await this.#parts.store.hasPage(key)) job.spot.landed = true;
  }

  #judge(job: Job, hop: DoorRequest, outcome: Outcome): Arrival | undefined {
    const { request } = job;
    const mayRetry = (request.attempts ?? 0) < this.#parts.settings.retries;
    switch (outcome.kind) {
      case 'disallowed': {
        const { rule, group } = outcome.verdict;
        return skipped(request, 'robots', { message: outcome.message, rule, group });
      }
      case 'deferred':
        return skipped(request, 'deferred', {
          message: outcome.message,
          notBefore: new Date(outcome.notBefore).toISOString(),
        });
      case 'failed':
        return mayRetry && isTransient(outcome.error) ? { kind: 'retry' } : outcome;
      case 'answered': {
        const { response } = outcome;
        if (!isRedirect(response) && !(mayRetry && isTrouble(response.status))) return outcome;
        response.body?.discard();
        return isRedirect(response) ? this.#redirect(job, redirectedRequest(hop, response)) : { kind: 'retry' };
      }
    }
  }

  #redirect(job: Job, next: DoorRequest | CrawlError): Arrival | undefined {
    const { settings, admission } = this.#parts;
    const { request } = job;
    const redirects = [...(request.redirects ?? []), request.url];
    if (next instanceof CrawlError) return { kind: 'failed', error: next };
    if (redirects.length > settings.maxRedirects)
      return { kind: 'failed', error: tooManyRedirects(settings.maxRedirects) };

    const { url, method, headers } = next;
    const body = next.body === undefined ? undefined : request.body;
    job.request = { ...request, url: url.href, host: hostName(url.hostname), method, headers, body, redirects };
    if (request.sitemap) {
      // A sitemap may live anywhere.
    } else if (request.depth > 0) {
      const reason = admission.refusal(url);
      if (reason) return skipped(job.request, reason);
    } else if (admission.scope.excludes(url)) {
      return skipped(job.request, 'excluded');
    } else if (!admission.isList) {
      job.request.root = rootAfterRedirect(new URL(redirects[0] ?? request.url), url);
      admission.widen(job.request.root);
    }
    return job.request.host === job.lane.host ? undefined : { kind: 'moved' };
  }
}
