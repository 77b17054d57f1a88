import type { OpenPage, Snapshot } from '@mannerly/browser';
import {
  abortable,
  type BodyPolicy,
  CrawlError,
  type DoorRequest,
  type DoorResponse,
  isMining,
  isRedirect,
  isSafeToRepeat,
  isWorthRetrying,
  type OriginRules,
  type Outcome,
  type Purpose,
  redirectedRequest,
  reservationIn,
  tooManyRedirects,
} from '@mannerly/fetcher';
import { type FrontierRequest, hostName, type Store } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import type { Consumer } from '../consumer.js';
import type { Settings } from '../options.js';
import type { Passage } from '../passage/passage.js';
import { hopAfter, needsRendering } from '../render/document.js';
import type { RenderJob } from '../render/in-crawl.js';
import { type Skip, skipOf } from '../skip.js';
import { isUrlKey, LISTED } from '../url/identity.js';
import { rootAfterRedirect } from '../url/scope.js';
import type { Backlog } from './backlog.js';
import type { Job } from './lane.js';
import { conditionsFor, type EarlierPage, isSetback, versionOf } from './revisit.js';

/** Where a request's hops on one host have led. */
export type Arrival =
  | { kind: 'answered'; response: DoorResponse & { snapshot?: Snapshot }; opened?: OpenPage }
  | { kind: 'failed'; error: CrawlError }
  /** The page is as an earlier round found it. */
  | { kind: 'unchanged'; earlier: EarlierPage }
  | { kind: 'skipped'; skip: Skip }
  /** To be tried again, behind its host's other URLs. */
  | { kind: 'retry' }
  /** Redirected to another host, whose own lane goes on with it. */
  | { kind: 'moved' };

/** What the state held when the run began. */
export interface Past {
  /** Requests that were queued under settings that may have been wider. */
  hasQueue: boolean;
  /** Pages that this run replaces. */
  hasPages: boolean;
}

export interface JourneyParts {
  settings: Settings;
  passage: Passage;
  store: Store;
  past: Past;
  admission: Admission;
  consumer: Consumer;
  backlog: Backlog;
  /** Absent unless something is to be rendered. */
  render: RenderJob | undefined;
  policyFor(request: FrontierRequest): BodyPolicy;
  /** Called with an origin's rules before its first request on a lane. */
  onRules(job: Job, url: URL, rules: OriginRules): void;
}

const LANDINGS = new Set<Arrival['kind'] | undefined>(['answered', 'failed', 'unchanged']);

function skipped(request: FrontierRequest, reason: Skip['reason'], details?: Partial<Skip>): Arrival {
  return { kind: 'skipped', skip: { ...skipOf(request, reason), ...details } };
}

function hopOf({ method = 'GET', headers, body }: FrontierRequest, url: URL): DoorRequest {
  return { url, method, headers, body };
}

/** Whether robots.txt is enough to tell that a page may be kept. For mining it never is: TDMRep has a say too. */
function isOpenUnasked(url: URL, { agent }: OriginRules, purpose: Purpose | undefined): boolean {
  if (purpose && (isMining(purpose) || reservationIn(agent.statements(url), purpose))) return false;
  return agent.check(url).allowed;
}

/** Takes jobs through the door, hop by hop. */
export class Journeys {
  readonly #parts: JourneyParts;

  constructor(parts: JourneyParts) {
    this.#parts = parts;
  }

  async travel(job: Job): Promise<Arrival> {
    const { admission, past, render } = this.#parts;
    const { request } = job;
    if (request.root) admission.widen(request.root);
    if (past.hasQueue && request.depth > 0) {
      const reason = admission.isTooDeep(request.depth) ? 'depth' : admission.refusal(new URL(request.url));
      if (reason) return skipped(request, reason);
    }
    for (;;) {
      let arrival = await this.#hop(job);
      if (render && arrival?.kind === 'answered') arrival = await this.#render(job, arrival.response, render);
      if (arrival) return arrival;
    }
  }

  /** Resolves to nothing if the page sends the browser on, which counts as a redirect. */
  async #render(job: Job, response: DoorResponse, render: RenderJob): Promise<Arrival | undefined> {
    const { consumer, backlog } = this.#parts;
    const { request } = job;
    if (request.sitemap || !needsRendering(consumer.renderModeFor(request), response))
      return { kind: 'answered', response };
    // Pages that wait for a browser slow the fetching, like those that wait for the consumer.
    const rendition = await backlog.during(() => render(job, response));
    if (rendition.kind === 'page')
      return { kind: 'answered', response: { ...response, snapshot: rendition.snapshot }, opened: rendition };
    if (rendition.kind === 'failed')
      return rendition.crashed && this.#mayRetry(request) ? { kind: 'retry' } : rendition;
    job.spot.landed = false;
    return this.#redirect(job, hopAfter(hopOf(request, new URL(request.url)), rendition));
  }

  #mayRetry({ attempts = 0, retry, method = 'GET' }: FrontierRequest): boolean {
    return attempts < this.#parts.settings.retries && (retry ?? isSafeToRepeat(method));
  }

  /** Resolves to nothing after a redirect that is to be followed. */
  async #hop(job: Job): Promise<Arrival | undefined> {
    const { passage, admission, onRules } = this.#parts;
    const { lane, request } = job;
    const url = new URL(request.url);

    const ruling = await passage.rulesFor(url, lane.waits.signal);
    if (ruling.kind === 'rules' && !lane.knownOrigins.has(url.origin)) {
      lane.knownOrigins.add(url.origin);
      onRules(job, url, ruling);
    }

    if (isUrlKey(request.key)) {
      await this.#moveTo(job, admission.keyOf(url));
    } else if (request.key.startsWith(LISTED)) {
      if (await this.#isOvertaken(url)) return skipped(request, 'duplicate');
      await this.#moveTo(job, LISTED + admission.keyOf(url));
    }
    const { spot } = job;
    while (spot.busy) await abortable(spot.freed.wait(), lane.waits.signal);
    if (spot.landed) return skipped(request, 'duplicate');

    spot.busy = true;
    try {
      const arrival = await this.#send(job, url, ruling.kind === 'rules' ? ruling : undefined);
      if (arrival?.kind === 'answered' && request.key.startsWith(LISTED) && (await this.#isOvertaken(url))) {
        arrival.response.body?.discard();
        return skipped(request, 'duplicate');
      }
      spot.landed = LANDINGS.has(arrival?.kind);
      return arrival;
    } finally {
      spot.busy = false;
      spot.freed.open();
    }
  }

  /** A sitemap's entry gives way to a handler that follows the same URL, even while the entry waits for its turn. */
  #isOvertaken(url: URL): Promise<boolean> {
    return this.#parts.store.hasRequest(this.#parts.admission.keyOf(url));
  }

  /** A redirect, or the origin's rules, can show a request to be for another page than it seemed. */
  async #moveTo(job: Job, key: string): Promise<void> {
    if (key === job.spot.key) return;
    const { landings } = job.lane;
    landings.release(job.spot);
    job.spot = landings.hold(key);
    if (await this.#parts.store.hasPage(key)) job.spot.landed = true;
  }

  async #send(job: Job, url: URL, rules: OriginRules | undefined): Promise<Arrival | undefined> {
    const { settings, passage, store, past, consumer, backlog, policyFor } = this.#parts;
    const { lane, request } = job;
    const hop = hopOf(request, url);

    if (past.hasPages) job.earlier = (await store.keptPage(job.spot.key)) as EarlierPage | undefined;
    const { earlier } = job;
    const mayReuse = earlier && hop.method === 'GET' && earlier.memo.version === versionOf(request, consumer);
    const isListedAsBefore = mayReuse && request.lastmod !== undefined && request.lastmod === earlier.memo.lastmod;
    if (isListedAsBefore && settings.trustLastmod && rules && isOpenUnasked(url, rules, settings.purpose))
      return { kind: 'unchanged', earlier };

    const conditions = mayReuse && conditionsFor(earlier.memo);
    const outcome = await passage.send(conditions ? { ...hop, headers: { ...hop.headers, ...conditions } } : hop, {
      policy: policyFor(request),
      purpose: request.sitemap ? null : settings.purpose,
      background: true,
      holdBack: backlog.whileFull,
      waitSignal: lane.waits.signal,
      signal: lane.work.signal,
      fresh: past.hasPages || Boolean(request.attempts),
    });
    if (conditions && outcome.kind === 'answered' && outcome.response.status === 304)
      return { kind: 'unchanged', earlier };
    const arrival = this.#judge(job, hop, outcome);
    const wasRedirected = job.request !== request;
    const isBridged = settings.state && !request.sitemap && hop.method === 'GET' && (past.hasPages || wasRedirected);
    return isBridged ? this.#bridge(job, hop, arrival) : arrival;
  }

  /** Notes where a redirect leads, so that a later round in which it fails still reaches the page behind it. */
  async #bridge(job: Job, hop: DoorRequest, arrival: Arrival | undefined): Promise<Arrival | undefined> {
    const { store, past } = this.#parts;
    const name = `redirect ${job.spot.key}`;
    if (job.request.url !== hop.url.href) await store.notes.put(name, job.request.url);
    const target = past.hasPages && !job.earlier && isSetback(arrival) && (await store.notes.get<string>(name));
    if (!target || job.request.redirects?.includes(target)) return arrival;
    if (arrival?.kind === 'answered') arrival.response.body?.discard();
    // A request's own headers are for its own origin.
    const url = new URL(target);
    return this.#redirect(job, {
      url,
      method: 'GET',
      headers: url.origin === hop.url.origin ? hop.headers : undefined,
    });
  }

  #judge(job: Job, hop: DoorRequest, outcome: Outcome): Arrival | undefined {
    const { request } = job;
    if (outcome.kind === 'disallowed') {
      const { rule, group } = outcome.verdict;
      return skipped(request, 'robots', { message: outcome.message, rule, group });
    }
    if (outcome.kind === 'reserved') {
      return skipped(request, 'reserved', { message: outcome.message, statement: outcome.statement });
    }
    if (outcome.kind === 'deferred') {
      return skipped(request, 'deferred', {
        message: outcome.message,
        notBefore: new Date(outcome.notBefore).toISOString(),
      });
    }
    if (isWorthRetrying(outcome) && this.#mayRetry(request)) {
      if (outcome.kind === 'answered') outcome.response.body?.discard();
      return { kind: 'retry' };
    }
    if (outcome.kind === 'failed' || !isRedirect(outcome.response)) return outcome;
    return this.#redirect(job, redirectedRequest(hop, outcome.response));
  }

  #redirect(job: Job, next: DoorRequest | CrawlError): Arrival | undefined {
    const { settings, admission } = this.#parts;
    const { request } = job;
    const redirects = [...(request.redirects ?? []), request.url];
    if (next instanceof CrawlError) return { kind: 'failed', error: next };
    if (redirects.length > settings.maxRedirects) {
      return { kind: 'failed', error: tooManyRedirects(settings.maxRedirects) };
    }

    const { url, method, headers } = next;
    const body = next.body?.toString();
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
