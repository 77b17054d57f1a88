import { loadSitemapReader, SITEMAP_POLICY } from '@mannerly/core';
import { CrawlError, clientOf, httpUrl } from '@mannerly/fetcher';
import { parseRobots } from '@mannerly/robots';
import { counted } from '../numerals.js';
import type { Visit } from '../visit.js';
import { ByLine, notChecked, type SiteFinding } from './finding.js';
import type { SearchView } from './search-view.js';

const MAX_SITEMAPS = 10;
/** These say something about this visit, and nothing about the sitemap. */
const OUR_OWN_REFUSALS = ['ERR_ROBOTS_DISALLOWED', 'ERR_DEFERRED', 'ERR_ADDRESS_REFUSED'];

async function* entriesOf(visit: Visit, url: URL) {
  const { request, response } = await clientOf(visit.fetch).call(
    { url, method: 'GET' },
    { purpose: null, policy: SITEMAP_POLICY },
  );
  const { entriesIn } = await loadSitemapReader();
  for await (const entries of entriesIn(response)) {
    yield entries.flatMap(({ kind, url }) => {
      const href = httpUrl(url, request.url)?.href;
      return href ? [{ kind, href }] : [];
    });
  }
}

function unread(href: string, error: unknown): SiteFinding {
  if (!(error instanceof CrawlError)) throw error;
  const message = `${href} was not read. ${error.message}`;
  return OUR_OWN_REFUSALS.includes(error.code)
    ? notChecked('note', message)
    : { code: 'sitemap-fails', severity: 'error', message, fix: 'Repair the sitemap, or stop naming it.' };
}

/** Reads the sitemaps that the file names, and theirs. `blockedPages` are the pages in them that it blocks. */
export async function checkSitemaps(visit: Visit, site: URL, file: Uint8Array, view: SearchView) {
  const queue = new Set(parseRobots(file).sitemaps.flatMap((href) => httpUrl(href, site.origin)?.href ?? []));
  const findings: SiteFinding[] = [];
  const [blockedSitemaps, blockedEntries] = [new ByLine(), new ByLine()];
  const blockedPages: string[] = [];
  let read = 0;

  for (const sitemap of queue) {
    blockedSitemaps.add(view.blocking(sitemap), sitemap);
    if (++read > MAX_SITEMAPS) continue;
    try {
      for await (const entries of entriesOf(visit, new URL(sitemap))) {
        for (const { kind, href } of entries) {
          if (kind === 'sitemap') queue.add(href);
          const rule = kind === 'page' ? view.blocking(href) : undefined;
          blockedEntries.add(rule, href);
          if (rule) blockedPages.push(href);
        }
      }
    } catch (error) {
      findings.push(unread(sitemap, error));
    }
  }

  if (read > MAX_SITEMAPS) {
    const message = `Only the first ${MAX_SITEMAPS} of ${read} sitemaps were read.`;
    findings.push({ ...notChecked('note', message), fix: 'Give their URLs to `robots check`.' });
  }
  const ofRules = [
    blockedSitemaps.findings((rule, count) => ({
      code: 'sitemap-blocked',
      severity: 'error',
      message: `${rule} keeps search engines from ${counted(count, 'sitemap')}: a Sitemap line lifts no rule.`,
      fix: 'Add an Allow line for the sitemap, or move it.',
    })),
    blockedEntries.findings((rule, count) => ({
      code: 'sitemap-lists-blocked',
      severity: 'warning',
      message: `${rule} blocks ${counted(count, 'URL')} that the sitemaps ask search engines to fetch.`,
      fix: 'Narrow the rule, or take the URLs out of the sitemaps.',
    })),
  ];
  return { findings: findings.concat(...ofRules), blockedPages };
}
