import { abortable, CrawlError, type Door, isRedirect } from '@mannerly/fetcher';
import type { Discovery, Ending, Result, Store } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import type { Consumer } from '../consumer.js';
import type { Events } from '../events.js';
import { label } from '../labels.js';
import type { Settings } from '../options.js';
import { type Answer, FetchedPage } from '../page.js';
import { listedIn, SITEMAP_POLICY, sitemapsOf } from '../sitemap/feed.js';
import type { Skip } from '../skip.js';
import type { Backlog } from './backlog.js';
import { type Arrival, Journeys } from './journey.js';
import type { Job } from './lane.js';

export interface Report extends Result {
  skip?: Skip;
  /** Why the request gave no answer, if it gave none. */
  problem?: string;
}

export interface VisitParts {
  settings: Settings;
  door: Door;
  store: Store;
  admission: Admission;
  backlog: Backlog;
  consumer: Consumer;
  events: Events;
  add(found: Discovery[]): Promise<void>;
}

type Landed = Extract<Arrival, { kind: 'answered' | 'failed' }>;

/** Turns each job into the result that is committed for it. */
export class Visits {
  readonly #parts: VisitParts;
  readonly #journeys: Journeys;

  constructor(parts: VisitParts) {
    const { settings, admission, consumer } = parts;
    const pagePolicy = {
      maxBytes: settings.maxBodyBytes,
      wants: (head: Answer) => !isRedirect(head) && consumer.wantsBody(head),
    };
    this.#parts = parts;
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

  fetch(job: Job): Promise<Arrival> {
    return this.#journeys.travel(job);
  }

  async digest(job: Job, arrival: Arrival): Promise<Report> {
    switch (arrival.kind) {
      case 'retry':
        job.request = { ...job.request, attempts: (job.request.attempts ?? 0) + 1 };
        return report(job, { kind: 'requeued', last: true });
      case 'moved':
        return report(job, { kind: 'requeued', last: false });
      case 'skipped':
        return this.#skip(job, arrival.skip);
      default:
        return job.request.sitemap ? this.#sitemap(job, arrival) : this.#page(job, arrival);
    }
  }

  async #skip(job: Job, skip: Skip): Promise<Report> {
    const kind = skip.reason === 'deferred' ? 'deferred' : 'closed';
    if (kind === 'closed' && this.#parts.admission.isList && !job.request.sitemap) {
      // A list has a row for each seed, so a refusal is one too.
      const error = new CrawlError(skip.reason === 'robots' ? 'ERR_ROBOTS_DISALLOWED' : 'ERR_SKIPPED', skip.message);
      return { ...(await this.#page(job, { kind: 'failed', error })), skip };
    }
    return {
      ...report(job, { kind, label: label('skip', skip.reason) }),
      skip,
      problem: `${skip.url}: ${skip.message}`,
    };
  }

  async #page(job: Job, arrival: Landed): Promise<Report> {
    const { settings, door, admission, consumer, events } = this.#parts;
    const { request, lane, spot } = job;
    const answer: Answer = arrival.kind === 'answered' ? arrival.response : failureOf(arrival.error);
    const page = new FetchedPage(request, answer, settings.robotsToken);
    const source = () => ({
      referrer: page.url,
      base: page.base,
      depth: request.depth + 1,
      root: request.root,
      nofollow: page.nofollow && !door.knownRules(new URL(page.url))?.supplied,
    });

    try {
      events.emit('page', page);
      const { signal } = lane.work;
      const consumed = consumer.consume({ page, request, admission, source, signal });
      const { found, items } = consumed instanceof Promise ? await abortable(consumed, signal) : consumed;
      const { error, status } = page;
      const ending = {
        kind: 'page',
        label: error ? label('error', error.code) : label('status', status),
        landedOn: spot.key,
      } as const;
      const problem = error && `${page.url}: ${error.message}`;
      return { ...report(job, ending), found: job.found.concat(found), items, problem };
    } finally {
      // The page may be kept, so its body moves out of the door's buffers instead of being dropped.
      answer.body?.bytes();
    }
  }

  async #sitemap(job: Job, arrival: Landed): Promise<Report> {
    const { admission, events, add } = this.#parts;
    const { request, lane } = job;
    try {
      if (arrival.kind === 'failed') throw arrival.error;
      for await (const found of listedIn(request, arrival.response, admission)) {
        lane.work.signal.throwIfAborted();
        if (found.length > 0) await add(found);
      }
      return report(job, { kind: 'closed', label: label('sitemap', 'read') });
    } catch (error) {
      if (!(error instanceof CrawlError) || error.code === 'ERR_OUTPUT') throw error;
      events.emit('warning', { url: request.url, code: error.code, message: error.message });
      return report(job, { kind: 'closed', label: label('sitemap', error.code) });
    }
  }
}

function report({ lane, request, found }: Job, ending: Ending): Report {
  return { host: lane.host, request, ending, found };
}

function failureOf({ code, message }: CrawlError): Answer {
  return { status: 0, headers: {}, error: { code, message } };
}
