import type { Statement } from '@mannerly/robots';
import type { Body } from './body.js';

/** Names are in lower case. A header that came more than once is an array. */
export type ResponseHeaders = Record<string, string | string[] | undefined>;

/** One hop. Header names are in lower case. */
export interface DoorRequest {
  url: URL;
  method: string;
  headers?: Record<string, string>;
  body?: Buffer | string;
}

export interface ResponseHead {
  status: number;
  statusText?: string;
  headers: ResponseHeaders;
}

export interface DoorResponse extends ResponseHead {
  /** Decoded. Absent when the caller did not want it. */
  body: Body | undefined;
  /** What the site's robots.txt and tdmrep.json say about the use of this URL. */
  stated?: readonly Statement[];
}

/** How much of a body to take. */
export interface BodyPolicy {
  maxBytes: number;
  /** Keep the first `maxBytes` of a longer body, instead of failing. */
  truncate?: boolean;
  wants(head: ResponseHead): boolean;
}

/** The value of a header that should come once. */
export function header(headers: ResponseHeaders, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value.at(-1) : value;
}

/** The whole value of a header that is a list. */
export function headerList(headers: ResponseHeaders, name: string): string {
  return String(headers[name] ?? '');
}

/** 429 and 5xx: the host is asking for less traffic, or could do with less. */
export function isTrouble(status: number): boolean {
  return status === 429 || status >= 500;
}
