import { setImmediate as nextTick } from 'node:timers/promises';
import { abortable, CrawlError, type ErrorCode, isRedirect, isTrouble } from '@mannerly/fetcher';
import type { Discovery, Ending, FrontierRequest, KeptPage, Result } from '@mannerly/scheduler';
import { type Harvest, statusError } from '../consumer.js';
import type { Events, Failure } from '../events.js';
import { label } from '../labels.js';
import { type Answer, FetchedPage } from '../page.js';
import type { Passage } from '../passage/passage.js';
import { describeLack } from '../render/document.js';
import { SITEMAP_POLICY, sitemapsOf } from '../sitemap/feed.js';
import { type Skip, type SkipReason, skipOf } from '../skip.js';
import { type Arrival, type JourneyParts, Journeys } from './journey.js';
import type { Job } from './lane.js';
import { keptAfter, type Onward, onwardFrom } from './revisit.js';
import { takeInSitemap } from './sitemap-visit.js';
import { Stalls } from './stalls.js';

/** A result, with what is to be told of it once it is stored. */
export interface Report extends Result {
  items?: string[];
  skip?: Skip;
  failure?: Failure;
}

export interface VisitParts extends Omit<JourneyParts, 'policyFor' | 'onRules'> {
  door: Passage;
  events: Events;
  /** What the store keeps of a page: a state needs all, a CSV file its items. */
  keeps: 'nothing' | 'items' | 'all';
  add(found: Discovery[]): Promise<void>;
}

/** What the part of a job that needs its host ends in. */
export type Fetched = Arrival | { kind: 'digested'; report: Report };

export type Landed = Extract<Arrival, { kind: 'answered' | 'failed' }>;

const CODES_OF_SKIPS: Partial<Record<SkipReason, ErrorCode>> = {
  robots: 'ERR_ROBOTS_DISALLOWED',
  reserved: 'ERR_RESERVED',
  deferred: 'ERR_DEFERRED',
};

const LINKS_AT_ONCE = 5000;

const REACH = new Set<SkipReason>(['scope', 'excluded', 'depth']);

/** Turns each job into the result that is committed for it. */
export class Visits {
  readonly #parts: VisitParts;
  readonly #journeys: Journeys;
  readonly #stalls: Stalls;

  constructor(parts: VisitParts) {
    const { settings, admission, consumer } = parts;
    const pagePolicy = {
      maxBytes: settings.maxBodyBytes,
      wants: (head: Answer) => !isRedirect(head) && consumer.wantsBody(head),
    };
    this.#parts = parts;
    this.#stalls = new Stalls(parts.store.notes);
    this.#journeys = new Journeys({
      ...parts,
      policyFor: (request) => (request.sitemap ? SITEMAP_POLICY : pagePolicy),
      onRules({ request, found }, url, rules) {
        // A host that only keeps another's sitemap is not itself being crawled.
        if (!settings.sitemaps || admission.isList || request.sitemap) return;
        for (const sitemap of sitemapsOf(url, rules, request.root, admission)) found.push(sitemap);
      },
    });
  }

  fetch(job: Job): Promise<Fetched> {
    const travel = this.#journeys.travel(job);
    return this.#parts.render ? travel.then((arrival) => this.#endVisit(job, arrival)) : travel;
  }

  /** A handler's click makes more requests, so it runs before the host is given its next job. */
  async #endVisit(job: Job, arrival: Arrival): Promise<Fetched> {
    if (arrival.kind !== 'answered' || !arrival.opened) return arrival;
    const { opened, ...closed } = arrival;
    try {
      return this.#parts.consumer.usesTabs ? { kind: 'digested', report: await this.digest(job, arrival) } : closed;
    } finally {
      await opened.close();
    }
  }

  async digest(job: Job, arrival: Fetched): Promise<Report> {
    switch (arrival.kind) {
      case 'digested':
        return arrival.report;
      case 'retry':
        return retried(job);
      case 'moved':
        return report(job, { kind: 'requeued', last: false });
      case 'skipped':
        return this.#skip(job, arrival.skip);
      case 'unchanged': {
        const { earlier } = arrival;
        const memo = { ...earlier.memo, lastmod: job.request.lastmod ?? earlier.memo.lastmod };
        return this.#landed(job, memo.label, memo, earlier.items, { ...earlier, memo });
      }
      default:
        return this.#stalls.watch(
          job.request,
          () => this.#read(job, arrival),
          (error) => {
            if (arrival.kind === 'answered') arrival.response.body?.discard();
            return this.#read(job, { kind: 'failed', error });
          },
        );
    }
  }

  #read(job: Job, arrival: Landed): Promise<Report> {
    return job.request.sitemap ? this.#sitemap(job, arrival) : this.#page(job, arrival);
  }

  async #skip(job: Job, skip: Skip): Promise<Report> {
    const { admission, keeps } = this.#parts;
    // What was queued and is now out of reach is judged again by the next run, whose settings may be wider.
    const isOutOfReach = keeps === 'all' && REACH.has(skip.reason) && !job.request.redirects;
    const kind = skip.reason === 'deferred' || isOutOfReach ? 'deferred' : 'closed';
    const noted = { ...report(job, { kind, label: label('skip', skip.reason) }), skip };
    noted.request = { ...job.request, note: skip };
    // A list has a row for each seed, so a refusal is one too, unless a later run is to give the real one.
    if (!admission.isList || (kind === 'deferred' && keeps === 'all')) return noted;
    const error = new CrawlError(CODES_OF_SKIPS[skip.reason] ?? 'ERR_SKIPPED', skip.message);
    const { items, kept } = await this.#page(job, { kind: 'failed', error });
    return { ...noted, items, kept };
  }

  async #page(job: Job, arrival: Landed): Promise<Report> {
    const { settings, door, consumer, events } = this.#parts;
    const { request, lane } = job;
    const answer: Answer = arrival.kind === 'answered' ? arrival.response : failedAnswer(arrival.error);
    const page = new FetchedPage(request, answer, settings);
    try {
      events.announce('page', page);
      const { signal } = lane.work;
      const opened = arrival.kind === 'answered' ? arrival.opened : undefined;
      const consumed = consumer.consume({ page, request, door, signal, opened });
      const harvest = consumed instanceof Promise ? await abortable(consumed, signal) : consumed;
      if (harvest.retry && (request.attempts ?? 0) < settings.retries) return retried(job);
      signal.throwIfAborted();
      // Scraped items have no field that would tell of it.
      if (page.incomplete && consumer.judgesByItems)
        events.announce('warning', { url: page.url, code: 'ERR_INCOMPLETE', message: describeLack(page.incomplete) });
      return await this.#harvested(job, page, harvest, arrival.kind === 'failed' ? arrival.error : harvest.error);
    } finally {
      // The page may be kept, so its body moves out of the door's buffers instead of being dropped.
      answer.body?.bytes();
    }
  }

  async #harvested(job: Job, page: FetchedPage, harvest: Harvest, error: CrawlError | undefined): Promise<Report> {
    const { consumer, keeps } = this.#parts;
    const { request } = job;
    const { url, status, referrer } = page;
    const { follows, items } = harvest;
    const counted = error ? label('error', error.code) : label('status', status);
    const onward = onwardFrom(page, follows);
    const kept =
      keeps === 'all'
        ? keptAfter({ page, request, harvest, onward, label: counted }, job.earlier, consumer)
        : undefined;
    const memo = this.#needsShortcuts && follows.length > 0 ? onward : undefined;
    const keptItems = keeps === 'items' ? items : [];
    const least = memo || keptItems.length > 0 ? ({ url, items: keptItems, change: 'new', memo } as const) : undefined;
    const landed = await this.#landed(job, counted, kept?.memo ?? onward, kept?.items ?? items, kept ?? least);
    if (!error && !isTrouble(status)) return landed;

    const { code, message, cause } = error ?? statusError(status);
    const failure = { url, code, message, status: status || undefined, referrer };
    return { ...landed, request: { ...request, note: failure }, failure: error && { ...failure, cause } };
  }

  async #landed(
    job: Job,
    counted: string,
    onward: Onward,
    items: string[],
    kept: KeptPage | undefined,
  ): Promise<Report> {
    const { lane, request } = job;
    const links = await this.#linksOf(request, onward, lane.work.signal);
    const ending = { kind: 'page', label: counted, landedOn: job.spot.key } as const;
    return { host: lane.host, request, ending, found: job.found.concat(links), items, kept };
  }

  /** All but the last of a huge page's links go ahead of it. That is safe, as queueing a URL twice changes nothing. */
  async #linksOf(
    { key, url, depth, root }: Pick<FrontierRequest, 'key' | 'url' | 'depth' | 'root'>,
    { follows, base = url, nofollow }: Onward,
    signal?: AbortSignal,
  ): Promise<Discovery[]> {
    const { admission, passage, add } = this.#parts;
    const obeyed = nofollow && !passage.knownRules(new URL(url))?.supplied;
    const source = { key, referrer: url, base, depth: depth + 1, root, nofollow: obeyed };
    let from = 0;
    for (; follows.length - from > LINKS_AT_ONCE; from += LINKS_AT_ONCE) {
      await add(admission.links(follows.slice(from, from + LINKS_AT_ONCE), { ...source, key: `${key} ${from}` }));
      await nextTick();
      signal?.throwIfAborted();
    }
    return admission.links(from > 0 ? follows.slice(from) : follows, source);
  }

  get #needsShortcuts(): boolean {
    return Number.isFinite(this.#parts.settings.maxDepth);
  }

  /** A shorter way to a page brings its links within `maxDepth`, whichever way happened to be fetched first. */
  async takeShortcuts(shortcuts: Map<string, number>): Promise<void> {
    if (!this.#needsShortcuts) return;
    const { store, add } = this.#parts;
    for (const [key, depth] of shortcuts) {
      const kept = await store.keptPage(key);
      const links = kept?.memo ? await this.#linksOf({ key, url: kept.url, depth }, kept.memo as Onward) : [];
      if (links.length > 0) await add(links);
    }
  }

  async #sitemap(job: Job, arrival: Landed): Promise<Report> {
    const fate = await takeInSitemap(job, arrival, this.#parts);
    if (fate !== 'deferred') return report(job, { kind: 'closed', label: label('sitemap', fate) });
    const message = 'The sitemap cannot be read for now, so the pages that it listed are kept.';
    return this.#skip(job, { ...skipOf(job.request, 'deferred'), message });
  }
}

function report({ lane, request, found }: Job, ending: Ending): Report {
  return { host: lane.host, request, ending, found };
}

function retried(job: Job): Report {
  job.spot.landed = false;
  job.request = { ...job.request, attempts: (job.request.attempts ?? 0) + 1 };
  return report(job, { kind: 'requeued', last: true });
}

function failedAnswer({ code, message }: CrawlError): Answer {
  return { status: 0, headers: {}, error: { code, message } };
}
