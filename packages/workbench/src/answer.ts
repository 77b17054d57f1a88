import { isSuccess, mediaType } from '@mannerly/core';
import { type ErrorCode, errorOf, header, type RobotsInspection } from '@mannerly/fetcher';
import { MAX_ROBOTS_BYTES } from '@mannerly/robots';

/** How one request for a robots.txt went. */
export interface RobotsFetch {
  origin: string;
  /** Where it ended. */
  url: string;
  redirects: { url: string; status: number }[];
  /** 0 if no answer came; `error` then says why. */
  status: number;
  error?: { code: ErrorCode; message: string };
  contentType?: string;
  /** The file's size, once decompressed. */
  bytes: number;
  /** The file is longer than `bytes`: reading ends past 500 KiB, and the site did not state the size. */
  longer?: true;
  /** The site asked not to be called again before this time, in ISO 8601. */
  notBefore?: string;
}

export interface FetchedRobots {
  fetch: RobotsFetch;
  /** Empty for a 404 or 410, which say that there are no rules. Absent when the fetch failed. */
  file?: Uint8Array;
}

/** Keeps a pause within what a `Date` can print. */
const MAX_PAUSE_MS = 1e12;

export const isMissing = ({ status }: { status: number }): boolean => status === 404 || status === 410;

export function toAnswer(origin: string, { url, redirects, outcome, pauseMs }: RobotsInspection): FetchedRobots {
  if (outcome.kind !== 'answered') {
    const { code, message } = errorOf(outcome);
    return { fetch: { origin, url, redirects, status: 0, error: { code, message }, bytes: 0 } };
  }
  const { status, headers, body } = outcome.response;
  const file = body?.bytes() ?? new Uint8Array();
  const fetch: RobotsFetch = { origin, url, redirects, status, contentType: mediaType(headers), bytes: file.length };
  if (file.length > MAX_ROBOTS_BYTES) {
    const stated = headers['content-encoding'] ? 0 : Number(header(headers, 'content-length'));
    Object.assign(fetch, stated >= file.length ? { bytes: stated } : { longer: true });
  }
  if (pauseMs > 0) fetch.notBefore = new Date(Date.now() + Math.min(pauseMs, MAX_PAUSE_MS)).toISOString();
  return isSuccess(status) || isMissing(fetch) ? { fetch, file } : { fetch };
}
