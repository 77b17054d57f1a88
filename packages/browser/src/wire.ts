/** Converts between the messages of the DevTools protocol and those of the door. */

import { STATUS_CODES } from 'node:http';
import { type DoorRequest, httpUrl, OWN_HEADERS, type ResponseHeaders } from '@mannerly/fetcher';

/** What is used of a `Fetch.requestPaused` event. */
export interface Paused {
  requestId: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    postDataEntries?: { bytes?: string }[];
  };
}

export type PageRequest = DoorRequest & { headers: Record<string, string> };

export interface Reply {
  status: number;
  headers: ResponseHeaders;
  bytes: Buffer;
}

/** Dropped, since they describe Chromium and the request is the crawler's. */
const CHROMIUMS_OWN = /^(?:sec-ch-|accept-(?:encoding|language)$|upgrade-insecure-requests$)/;
/** Dropped, since Chromium is given the body whole and decoded. */
const OF_THE_TRANSFER = /^(?:content-(?:encoding|length)|transfer-encoding)$/;

/** Gives nothing if the request is not for http or https, or its body is a stream that Chromium does not show. */
export function toDoorRequest({ request }: Paused): PageRequest | undefined {
  const url = httpUrl(request.url);
  const parts = request.postDataEntries;
  if (!url || (request.hasPostData && !parts?.every(({ bytes }) => bytes !== undefined))) return undefined;
  const headers = Object.entries(request.headers)
    .map(([name, value]) => [name.toLowerCase(), value] as const)
    .filter(([name]) => !OWN_HEADERS.test(name) && !CHROMIUMS_OWN.test(name));
  const body = parts && Buffer.concat(parts.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
  return { url, method: request.method, headers: Object.fromEntries(headers), body };
}

export function toFulfilment(requestId: string, { status, headers, bytes }: Reply) {
  const lines = Object.entries(headers)
    .filter(([name]) => !OF_THE_TRANSFER.test(name))
    .flatMap(([name, values = []]) => [values].flat().map((value) => `${name}: ${value}`));
  return {
    requestId,
    responseCode: status,
    responsePhrase: STATUS_CODES[status] ?? 'Unknown',
    // As bytes, since a header need not be UTF-8.
    binaryResponseHeaders: Buffer.from(lines.join('\0'), 'latin1').toString('base64'),
    body: bytes.toString('base64'),
  };
}
