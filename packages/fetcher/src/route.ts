import { unescape as percentDecode } from 'node:querystring';
import { CrawlError, networkError } from './errors.js';
import { headerList, isTrouble, type ResponseHead } from './message.js';

/** Completes the sentence "It must be …". */
export const PROXY_URL =
  'a URL such as http://user:password@host:8080, with the password percent-encoded (SOCKS is not supported)';

export interface ProxyServer {
  /** Without the login, so it can be shown. */
  url: URL;
  /** For the proxy's eyes only. */
  headers: Record<string, string>;
}

/** The way that one hop takes. */
export interface Route {
  url: URL;
  proxy: ProxyServer | undefined;
  origin: string;
  /** Hops to one origin can share a socket if this is the same too. It can hold a password. */
  via: string;
}

export function routeTo(url: URL, proxy?: ProxyServer): Route {
  // Two logins at one proxy can be two customers, or two exits.
  const via = proxy ? `${proxy.url.origin} ${Object.values(proxy.headers)}` : '';
  return { url, proxy, origin: url.origin, via };
}

export function parseProxy(text: unknown): ProxyServer | undefined {
  const url = typeof text === 'string' ? URL.parse(text) : null;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return undefined;
  // A bare / ? or # in a password would turn the user name into the host.
  if (url.pathname !== '/' || url.search || url.hash) return undefined;
  const login = percentDecode(`${url.username}:${url.password}`);
  return {
    url: new URL(url.origin),
    headers: login === ':' ? {} : { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` },
  };
}

/** `what` completes the sentence "The proxy …". */
export function proxyError({ url }: ProxyServer, what: string, options?: ErrorOptions): CrawlError {
  return new CrawlError('ERR_PROXY', `The proxy ${url.origin} ${what}.`, options);
}

/**
 * Whether a 4xx that came through a proxy was made up on the way: by its status, by RFC 9209 §2.1.1, or by Squid's
 * mark. A 429 is left to slow the host, whoever sent it.
 */
export function isProxyRefusal({ status, headers }: ResponseHead): boolean {
  if (status < 400 || isTrouble(status)) return false;
  return status === 407 || 'x-squid-error' in headers || /;\s*error=/.test(headerList(headers, 'proxy-status'));
}

export function proxyRefusal(proxy: ProxyServer, { origin }: URL, status: number | undefined): CrawlError {
  const advice = status === 407 ? '. Check the user name and password in its URL' : '';
  return proxyError(proxy, `answers ${status} when asked for ${origin}${advice}`);
}

/** Names the proxy in an error that came while it owed us an answer. */
export function proxyFailure(proxy: ProxyServer, { origin }: URL, cause: Error): CrawlError {
  const error = networkError(cause, proxy.url.origin);
  if (error.code === 'ERR_PROXY' || error.code === 'ERR_INVALID_REQUEST') return error;
  return new CrawlError('ERR_PROXY', `The proxy ${proxy.url.origin} gave no answer for ${origin}. ${error.message}`, {
    cause,
  });
}
