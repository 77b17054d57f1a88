import { Credentials, commonShape, fetchPage, type PageCall } from '@mannerly/core';
import {
  CrawlError,
  check,
  clientOf,
  createFetch,
  type DoorOptions,
  doorShape,
  httpUrl,
  type PoliteFetch,
  withoutLogin,
} from '@mannerly/fetcher';
import type { SiteTiming } from '@mannerly/scheduler';
import { type FetchedRobots, toAnswer } from './answer.js';

export interface VisitOptions extends DoorOptions {
  /** Sent only to the sites that are named, robots.txt included. */
  headers?: Record<string, string>;
}

/** One door, for one call's requests to the sites that the caller named. */
export class Visit {
  /** Without their user names and passwords. */
  readonly sites: URL[];
  readonly fetch: PoliteFetch;

  /** `ownShape` has the caller's own options, which may stand among the visit's. */
  constructor(sites: readonly (string | URL)[], options: VisitOptions = {}, ownShape = {}) {
    const { headers, hosts } = check.checkOptions({ ...ownShape, ...doorShape, headers: commonShape.headers }, options);
    const credentials = new Credentials({ headers, hosts });
    this.sites = sites.map(siteUrl);
    for (const site of sites) credentials.trust(new URL(site));

    this.fetch = createFetch(Object.fromEntries(Object.entries(options).filter(([name]) => name in doorShape)));
    clientOf(this.fetch).headersFor = (url) => credentials.headersFor(url);
  }

  get door() {
    return clientOf(this.fetch).door;
  }

  async robotsOf(origin: string, timing?: SiteTiming): Promise<FetchedRobots> {
    return toAnswer(origin, await this.door.inspectRobots(origin, timing));
  }

  /** One page, through the gatekeeper and in its turn. Nothing if it is refused or fails, since most are guesses. */
  probe(url: URL, wantsBody?: PageCall['wantsBody']) {
    return fetchPage(this.fetch, url, { purpose: null, wantsBody }).catch((error) => {
      if (error instanceof CrawlError) return undefined;
      throw error;
    });
  }

  /** Does the work, and closes the door whatever comes of it. */
  during<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().finally(() => this.fetch.close());
  }
}

export function siteUrl(site: string | URL): URL {
  const url = httpUrl(String(site));
  if (url) return url;
  const shown = withoutLogin(String(site)).slice(0, 100);
  throw new CrawlError('ERR_INVALID_URL', `"${shown}" is not a whole http or https URL.`);
}

/** Asks a site for its robots.txt, once. A failure is part of the answer, and is not thrown. */
export async function fetchRobots(site: string | URL, options?: VisitOptions): Promise<FetchedRobots> {
  const visit = new Visit([site], options);
  return visit.during(() => visit.robotsOf(siteUrl(site).origin));
}
