import { check } from '@mannerly/fetcher';
import { lint } from '@mannerly/robots';
import * as z from 'zod/mini';
import type { FetchedRobots, RobotsFetch } from '../answer.js';
import { robotsFile } from '../file-option.js';
import { siteUrl, Visit, type VisitOptions } from '../visit.js';
import { fetchFinding, holdsRules, isAstray } from './fetch-findings.js';
import { notChecked, type SiteFinding } from './finding.js';
import { misplacedFile } from './misplaced.js';
import { blockedResources, caseMismatches, hiddenNoindex } from './page-findings.js';
import { samplePages } from './sample.js';
import { SearchView } from './search-view.js';
import { checkSitemaps } from './sitemaps.js';
import { compareTwins } from './twins.js';

export interface LintSiteOptions extends VisitOptions {
  /** A file to judge against the site in place of its live one. The visit itself still obeys the live one. */
  draft?: string | Uint8Array;
  /** The most pages to crawl. Default 20; with 0, robots.txt is all that is fetched. */
  maxPages?: number;
}

export interface SiteLint {
  fetch: RobotsFetch;
  /** How many pages were looked at. */
  pages: number;
  findings: SiteFinding[];
}

const shape = { draft: z.optional(robotsFile), maxPages: check.or(check.wholeNumber(0), 20) };

async function survey(visit: Visit, site: URL, live: FetchedRobots, file: Uint8Array, maxPages: number) {
  const start = site.pathname === '/robots.txt' ? new URL('/', site) : site;
  const twins = live.file && (await compareTwins(visit, site, live.file));
  const view = new SearchView(file, new Set([site.origin, ...(twins?.agreeing ?? [])]));
  const sitemaps = await checkSitemaps(visit, site, file, view);
  const { pages, obstacle } = await samplePages(visit, start, maxPages);
  const links = new Set(pages.flatMap((page) => page.links));

  const findings = [
    twins?.findings ?? [],
    live.file && !holdsRules(live.file) ? await misplacedFile(visit, start, links) : [],
    sitemaps.findings,
    blockedResources(pages, view),
    caseMismatches(links, file, view),
    await hiddenNoindex(visit, pages, [...links, ...sitemaps.blockedPages], view),
  ].flat();
  if (pages.length === 0) {
    const message = `No page could be read, so links and resources were not checked. ${obstacle ?? ''}`.trim();
    findings.push(notChecked('warning', message));
  }
  return { pages: pages.length, findings };
}

/** Lints a site's robots.txt, the way that it is served, and by a small polite crawl what it does to real pages. */
export async function lintSite(site: string | URL, options: LintSiteOptions = {}): Promise<SiteLint> {
  const visit = new Visit([site], options, shape);
  const { draft, maxPages } = z.parse(z.object(shape), options);
  const url = siteUrl(site);

  return visit.during(async () => {
    const live = await visit.robotsOf(url.origin);
    // What a stray redirect leads to was never meant as a robots.txt, so its lines are no mistakes.
    const file = Buffer.from(draft ?? (isAstray(live) ? undefined : live.file) ?? '');
    const served = fetchFinding(live);
    // A site in trouble is closed, and is spared the retries.
    const isClosed = served?.code === 'unreachable' || served?.code === 'server-error';
    const seen =
      maxPages > 0 && !isClosed ? await survey(visit, url, live, file, maxPages) : { pages: 0, findings: [] };
    const findings = [
      served ?? [],
      file.length > 0 ? lint(file, { engine: options.engine }) : [],
      seen.findings,
    ].flat();
    return { fetch: live.fetch, pages: seen.pages, findings: findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
  });
}
