import { CrawlError } from './errors.js';
import { type DoorRequest, header, type ResponseHead } from './message.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const BODY_HEADERS = /^content-/;
/** The only headers that are no secret of the origin they were written for. */
const SHAREABLE_HEADERS = /^(?:accept|from$)/;

export function isShareable(headerName: string): boolean {
  return SHAREABLE_HEADERS.test(headerName);
}

export function shareableOf(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => isShareable(name)));
}

/** The URL if it is one that can be fetched. A user name, password or fragment is no part of what is requested. */
export function httpUrl(text: string, base?: URL | string): URL | undefined {
  const url = URL.parse(text, base as string | undefined);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return undefined;
  if (url.href.includes('#')) url.hash = '';
  if (url.username || url.password) Object.assign(url, { username: '', password: '' });
  return url;
}

export function isRedirect({ status, headers }: ResponseHead): boolean {
  return REDIRECT_STATUSES.has(status) && headers.location !== undefined;
}

/** The hop that a redirect leads to, by the rules of the Fetch standard. */
export function redirectedRequest(request: DoorRequest, { status, headers }: ResponseHead): DoorRequest | CrawlError {
  // Headers arrive as Latin-1, so each raw byte is one character, and is escaped as it came.
  const location = (header(headers, 'location') ?? '').replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const url = httpUrl(location, request.url);
  if (!url)
    return new CrawlError('ERR_INVALID_URL', `The redirect leads to "${location}", which is no http or https URL.`);

  const becomesGet = status === 303 ? request.method !== 'HEAD' : status <= 302 && request.method === 'POST';
  const sameOrigin = url.origin === request.url.origin;
  const stays = ([name]: [string, string]) => (BODY_HEADERS.test(name) ? !becomesGet : sameOrigin || isShareable(name));
  return {
    url,
    method: becomesGet ? 'GET' : request.method,
    headers: request.headers && Object.fromEntries(Object.entries(request.headers).filter(stays)),
    body: becomesGet ? undefined : request.body,
  };
}

export function tooManyRedirects(maxRedirects: number): CrawlError {
  const message = `More than ${maxRedirects} redirects in a row; \`maxRedirects\` sets the limit.`;
  return new CrawlError('ERR_TOO_MANY_REDIRECTS', message);
}
