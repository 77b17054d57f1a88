import {
  abortable,
  type Cookies,
  CrawlError,
  type DoorRequest,
  followToEnd,
  httpUrl,
  RecordedCookies,
} from '@mannerly/fetcher';
import { memoryRecords } from '@mannerly/scheduler';
import { causedBy } from '../caused-by.js';
import type { Settings } from '../options.js';
import { FetchedPage, type Page } from '../page.js';
import type { Passage } from '../passage/passage.js';
import { checkRequest, type HttpRequest } from '../request.js';
import { type FormFields, formRequest } from './form.js';
import type { Selection } from './types.js';

/** Each call follows redirects, and throws if it ends in no answer or in a status of 400 or more. */
export interface LoginContext {
  open(request: string | URL | HttpRequest): Promise<Page>;
  submit(page: Page, form: string | Selection, fields?: FormFields): Promise<Page>;
}

/** Throw if the site did not let you in: nothing is then crawled. */
export type Login = (context: LoginContext) => unknown;

/** A login starts with no cookies, so that it meets the same form on every run. The crawl gets all that it is given. */
function freshJarFeeding(crawls: Cookies): Cookies {
  const own = new RecordedCookies(memoryRecords());
  return {
    headerFor: (url) => own.headerFor(url),
    async receive(url, setCookies) {
      await Promise.all([own.receive(url, setCookies), crawls.receive(url, setCookies)]);
    },
  };
}

export async function logIn(
  settings: Settings,
  passage: Passage,
  crawlCookies: Cookies,
  signal: AbortSignal,
): Promise<void> {
  const policy = { maxBytes: settings.maxBodyBytes, wants: () => true };
  const options = { policy, signal, cookies: freshJarFeeding(crawlCookies), background: true, purpose: null };

  async function open(target: string | URL | HttpRequest): Promise<Page> {
    const given = typeof target === 'string' || target instanceof URL ? { url: target } : target;
    const { url: href, method = 'GET', headers, body } = checkRequest(given);
    const url = httpUrl(href);
    if (!url) throw new CrawlError('ERR_INVALID_URL', 'It needs absolute http or https URLs.');
    const send = (hop: DoorRequest) => passage.send(hop, options);
    const { request, response, redirects } = await followToEnd({ url, method, headers, body }, send, settings);
    // Moves the body out of the door's buffers, whether or not the login reads it.
    response.body?.bytes();
    // The query is left out, since a form that is sent by GET has the password there.
    if (response.status >= 400)
      throw new Error(`${request.url.origin}${request.url.pathname} answers ${response.status}.`);
    return new FetchedPage({ url: request.url.href, redirects, depth: 0 }, response, settings);
  }

  const submit: LoginContext['submit'] = async (page, form, fields) =>
    open(formRequest(page as FetchedPage, form, fields));

  try {
    await abortable(Promise.resolve(settings.login?.({ open, submit })), signal);
  } catch (cause) {
    if (!signal.aborted) throw causedBy('ERR_LOGIN', 'The login failed', cause);
  }
}
