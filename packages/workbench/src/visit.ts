import { Credentials, commonShape } from '@mannerly/core';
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

  constructor(sites: readonly (string | URL)[], options: VisitOptions = {}) {
    const { headers, hosts } = check.checkOptions({ ...doorShape, headers: commonShape.headers }, options);
    const credentials = new Credentials({ headers, hosts });
    this.sites = sites.map(siteUrl);
    for (const site of sites) credentials.trust(new URL(site));

    const { headers: _, ...doorOptions } = options;
    this.fetch = createFetch(doorOptions);
    clientOf(this.fetch).headersFor = (url) => credentials.headersFor(url);
  }

  get door() {
    return clientOf(this.fetch).door;
  }

  async robotsOf(origin: string, timing?: SiteTiming): Promise<FetchedRobots> {
    return toAnswer(origin, await this.door.inspectRobots(origin, timing));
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
