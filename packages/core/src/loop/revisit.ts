import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { header, isTrouble } from '@mannerly/fetcher';
import type { Change, FrontierRequest, KeptPage } from '@mannerly/scheduler';
import type { Consumer, Harvest } from '../consumer.js';
import type { FetchedPage } from '../page.js';
import type { Follow } from '../request.js';
import type { Arrival } from './journey.js';

/** What leads the crawl on from a page. */
export interface Onward {
  follows: readonly Follow[];
  /** Omitted when it equals the page's URL. */
  base?: string;
  nofollow?: true;
}

export function onwardFrom(page: FetchedPage, follows: readonly Follow[]): Onward {
  // Asking for the base would scan the page.
  if (follows.length === 0) return { follows };
  const { base } = page;
  return { follows, base: base === page.url ? undefined : base, nofollow: page.nofollow || undefined };
}

/** What a later round needs to do without a page's body. It is part of the stored format. */
export interface Memo extends Onward {
  /** What the page was counted under. */
  label: string;
  /** Tells whether the page has changed. A checksum will do, as its items are replaced either way. */
  fingerprint: string;
  /** Of the code and data that made its items. Without one they are never reused. */
  version?: string;
  etag?: string;
  lastModified?: string;
  lastmod?: string;
  gone?: boolean;
}

export interface EarlierPage extends KeptPage {
  memo: Memo;
}

/** Whether a request ended in a way that may well pass. */
export function isSetback(arrival: Arrival | undefined): boolean {
  return arrival?.kind === 'failed' || (arrival?.kind === 'answered' && isTrouble(arrival.response.status));
}

/** The headers that ask a server to answer 304 if the page is as it was. */
export function conditionsFor({ etag, lastModified }: Memo): Record<string, string> | undefined {
  if (!etag && !lastModified) return undefined;
  return { ...(etag && { 'if-none-match': etag }), ...(lastModified && { 'if-modified-since': lastModified }) };
}

/** A page's own row also tells how the crawl came to it, which can change while the page does not. */
export function versionOf(request: FrontierRequest, consumer: Consumer): string {
  const { url, data, redirects, depth, referrer } = request;
  const way = consumer.judgesByItems ? undefined : [redirects, depth, referrer];
  const code = [consumer.versionFor(request), consumer.renderModeFor(request)];
  return hash('sha1', JSON.stringify([code, url, data, way]), 'base64url');
}

/** A round starts with every page unchanged. A retry adds to what the round has found, and takes nothing back. */
function changeOf(memo: Memo, earlier: EarlierPage | undefined): Change {
  if (!earlier || earlier.change === 'new' || (earlier.memo.gone && !memo.gone)) return 'new';
  if (memo.gone) return earlier.memo.gone ? earlier.change : 'gone';
  return memo.fingerprint === earlier.memo.fingerprint ? earlier.change : 'changed';
}

export interface Outcome {
  page: FetchedPage;
  request: FrontierRequest;
  harvest: Harvest;
  onward: Onward;
  label: string;
}

/** What to keep of a page that was fetched, given what was kept of it before. */
export function keptAfter(
  { page, request, harvest, onward, label }: Outcome,
  earlier: EarlierPage | undefined,
  consumer: Consumer,
): EarlierPage {
  const { url, status, headers } = page;
  const { items, error } = harvest;
  const gone = status === 404 || status === 410;
  const hasLostItems = error !== undefined && error.code !== 'ERR_DOWNLOAD';
  const isPassingFault = page.error !== undefined || isTrouble(status) || (hasLostItems && !gone);
  if (earlier && isPassingFault) {
    // One bad day must not lose the page's items, nor all that lies behind its links.
    if (items.length === 0) return earlier;
    const memo = { ...earlier.memo, label, fingerprint: label, version: undefined };
    return { url, items, change: changeOf(memo, earlier), memo };
  }

  const [etag, lastModified] = [header(headers, 'etag'), header(headers, 'last-modified')];
  // With nothing to ask by, the next round fetches the page whole whatever its version.
  const canAsk = Boolean(etag ?? lastModified ?? request.lastmod);
  // What a page's scripts fetch can change while its own HTML does not.
  const isReusable = canAsk && !error && !isPassingFault && !page.rendered;
  const content = consumer.judgesByItems ? items.join() : page.bytes;
  const memo: Memo = {
    follows: onward.follows,
    base: onward.base,
    nofollow: onward.nofollow,
    label,
    fingerprint: `${status} ${content.length} ${crc32(content)}`,
    version: isReusable ? versionOf(request, consumer) : undefined,
    etag,
    lastModified,
    lastmod: request.lastmod,
    gone: gone || undefined,
  };
  // A body that was not downloaded can tell of a change only through its validators.
  if (!page.downloaded) memo.fingerprint += ` ${memo.etag ?? memo.lastModified}`;
  return { url, items, change: changeOf(memo, earlier), memo };
}
