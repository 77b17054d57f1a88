import { isTrouble } from '@mannerly/fetcher';
import { type FetchedRobots, isMissing } from '../answer.js';
import type { SiteFinding } from './finding.js';

/** Many sites answer any path with a page, which may even quote a robots.txt. */
export function holdsRules(file: Uint8Array): boolean {
  const text = new TextDecoder().decode(file).trimStart();
  return !text.startsWith('<') && /^[ \t]*(user-agent|sitemap)[ \t]*:/im.test(text);
}

/** The redirects led to a page, or to nothing. A robots.txt may live under any name, and may be empty. */
export function isAstray({ fetch, file }: FetchedRobots): boolean {
  if (fetch.redirects.length === 0 || !file || holdsRules(file)) return false;
  if (!new URL(fetch.url).pathname.endsWith('/robots.txt'))
    return fetch.contentType !== 'text/plain' || isMissing(fetch);
  return fetch.contentType === 'text/html' && file.length > 0;
}

/** What is wrong with the way that the file is served, if anything. */
export function fetchFinding(answer: FetchedRobots): SiteFinding | undefined {
  const { url, status, error } = answer.fetch;
  if (error) {
    return {
      code: 'unreachable',
      severity: 'error',
      message: `${url} gave no answer. ${error.message}`,
      fix: 'Make sure that the site can be reached: while it cannot, most crawlers fetch nothing from it.',
    };
  }
  if (isTrouble(status)) {
    return {
      code: 'server-error',
      severity: 'error',
      message: `${url} answers ${status}. Google stops crawling for 12 hours, while Yandex takes the site as open.`,
      fix: 'Answer 200 with the file, or 404 for no rules, even during maintenance.',
    };
  }
  if (isAstray(answer)) {
    return {
      code: 'stray-redirect',
      severity: 'error',
      message: `robots.txt redirects to ${url}, which is no robots.txt. Crawlers find no rules there.`,
      fix: 'Leave /robots.txt out of the redirect, or send it to a robots.txt.',
    };
  }
  if (isMissing(answer.fetch)) {
    return {
      code: 'no-file',
      severity: 'note',
      message: `${url} answers ${status}, so every crawler may fetch everything.`,
      fix: 'Nothing, if that is what you want. Otherwise publish a file there.',
    };
  }
  if (answer.file) return undefined;
  if (status === 401 || status === 403) {
    return {
      code: 'access-denied',
      severity: 'error',
      message: `${url} answers ${status}. That keeps no crawler out: they take it to mean that there are no rules.`,
      fix: 'Let anyone read /robots.txt. To check a site behind a password, give https://user:password@host, or `headers`.',
    };
  }
  if (status < 400) {
    return {
      code: 'endless-redirect',
      severity: 'error',
      message: `The redirects of robots.txt lead to no file: ${url} still answers ${status}. Crawlers see no rules.`,
      fix: 'Serve the file within five redirects, or better with none.',
    };
  }
  return {
    code: 'odd-status',
    severity: 'error',
    message: `${url} answers ${status}, which crawlers take to mean that there are no rules.`,
    fix: 'Answer 200 with the file, or 404 for no rules.',
  };
}
