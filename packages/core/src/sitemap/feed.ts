import { type BodyPolicy, CrawlError, type DoorResponse, httpUrl, type OriginRules } from '@mannerly/fetcher';
import { type Discovery, type FrontierRequest, hostName } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import { MAX_BYTES } from './entry.js';

const MAX_INDEX_DEPTH = 5;

/** One byte past the limit, so that the reader keeps what is within it and reports the rest. */
export const SITEMAP_POLICY: BodyPolicy = {
  maxBytes: MAX_BYTES + 1,
  truncate: true,
  wants: ({ status }) => status < 300,
};

/** The sitemaps that an origin's robots.txt names. */
export function sitemapsOf(
  { origin, hostname }: URL,
  rules: OriginRules,
  root: string | undefined,
  admission: Admission,
): Discovery[] {
  const referrer = `${origin}/robots.txt`;
  return rules.sitemaps.flatMap((href) => {
    const url = httpUrl(href, referrer);
    return url ? admission.sitemap(url, { site: hostName(hostname), level: 0 }, { referrer, root }) : [];
  });
}

/** Streams what a sitemap lists, as entries for the frontier. Throws after the last good one if the file is broken. */
export async function* listedIn(
  { key, url: referrer, root, host, sitemap = { site: host, level: 0 } }: FrontierRequest,
  response: DoorResponse,
  admission: Admission,
  route: string | undefined,
): AsyncGenerator<Discovery[]> {
  const child = { site: sitemap.site, level: sitemap.level + 1 };
  const { entriesIn } = await import('./read.js');
  for await (const entries of entriesIn(response)) {
    const pages = entries.filter(({ kind }) => kind === 'page').map(({ url, lastmod }) => ({ url, lastmod, route }));
    yield admission.listed(pages, { key, referrer, base: referrer, depth: 1, root });
    const children = entries.flatMap(({ kind, url }) => (kind === 'sitemap' && httpUrl(url, referrer)) || []);
    if (children.length === 0) continue;
    if (child.level > MAX_INDEX_DEPTH) {
      throw new CrawlError('ERR_SITEMAP_TOO_LARGE', `Sitemap indexes are nested more than ${MAX_INDEX_DEPTH} deep.`);
    }
    yield children.map((url) => admission.sitemap(url, child, { referrer, root }));
  }
}
