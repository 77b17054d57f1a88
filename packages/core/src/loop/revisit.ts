import { hash } from 'node:crypto';
import { header, isTrouble } from '@mannerly/fetcher';
import type { Change, FrontierRequest, KeptPage } from '@mannerly/scheduler';
import type { Consumer, Harvest } from '../consumer.js';
import type { FetchedPage } from '../page.js';
import type { Follow } from '../request.js';

/** What leads the crawl on from a page. */
export interface Onward {
  follows: readonly Follow[];
  base: string;
  nofollow: boolean;
}

/** What a later round needs to do without a page's body. It is part of the stored format. */
export interface Memo extends Onward {
  /** What the page was counted under. */
  label: string;
  /** Tells whether the page has changed. */
  fingerprint: string;
  /** Of the code and data that made its items. */
  version: string;
  etag?: string;
  lastModified?: string;
  lastmod?: string;
  gone?: boolean;
}

export interface EarlierPage extends KeptPage {
  memo: Memo;
}

/** The headers that ask a server to answer 304 if the page is as it was. */
export function conditionsFor({ etag, lastModified }: Memo): Record<string, string> | undefined {
  if (!etag && !lastModified) return undefined;
  return { ...(etag && { 'if-none-match': etag }), ...(lastModified && { 'if-modified-since': lastModified }) };
}

export function versionOf(request: FrontierRequest, consumer: Consumer): string {
  return hash('sha1', JSON.stringify([consumer.versionFor(request), request.data]), 'base64url');
}

function changeOf(memo: Memo, earlier: Memo | undefined): Change {
  if (!earlier || (earlier.gone && !memo.gone)) return 'new';
  if (memo.gone) return earlier.gone ? 'unchanged' : 'gone';
  return memo.fingerprint === earlier.fingerprint ? 'unchanged' : 'changed';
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
  const isPassingFault =
    page.error !== undefined || isTrouble(status) || (error !== undefined && error.code !== 'ERR_STATUS');
  if (earlier && isPassingFault) {
    // One bad day must not lose the page's items, nor all that lies behind its links.
    if (items.length === 0) return { ...earlier, change: 'unchanged' };
    return { url, items, change: 'changed', memo: { ...earlier.memo, label, fingerprint: '', version: '' } };
  }

  const memo: Memo = {
    ...onward,
    label,
    fingerprint: `${status} ${hash('sha1', consumer.judgesByItems ? items.join() : page.bytes, 'base64url')}`,
    version: error || isPassingFault ? '' : versionOf(request, consumer),
    etag: header(headers, 'etag'),
    lastModified: header(headers, 'last-modified'),
    lastmod: request.lastmod,
    gone: status === 404 || status === 410 || undefined,
  };
  // A body that was not downloaded can tell of a change only through its validators.
  if (!page.downloaded) memo.fingerprint += ` ${memo.etag ?? memo.lastModified}`;
  return { url, items, change: changeOf(memo, earlier?.memo), memo };
}
