import { CrawlError, httpUrl } from '@mannerly/fetcher';
import type { Visit } from '../consumer.js';
import { checkRequest, checkRouting, type Follow, type RequestSpec } from '../request.js';
import type { Download, Files } from './files.js';
import { formRequest } from './form.js';
import { followsOf } from './targets.js';
import type { Context } from './types.js';

/** What one call of a handler has asked for. None of it has happened yet. */
export interface Wishes {
  follows: Follow[];
  items: string[];
  downloads: Download[];
  retry: boolean;
}

interface ContextParts {
  files: Files | undefined;
  signal(): AbortSignal;
  /** Throws if the request cannot be served. */
  checkFollow(request: Partial<RequestSpec>): void;
  /** Whether the call is still running. Told of each wish, so that it can warn of late ones. */
  accepts(): boolean;
  stop(): void;
}

/** Makes the signal at first use. It is a class, as a getter in an object literal keeps each page's DOM alive longer. */
class LazySignal {
  readonly #parts: ContextParts;

  constructor(parts: ContextParts) {
    this.#parts = parts;
  }

  get signal(): AbortSignal {
    return this.#parts.signal();
  }
}

export function contextFor({ page, request, opened }: Visit, wishes: Wishes, parts: ContextParts): Context {
  function queue(follows: readonly Follow[], to: unknown): void {
    const routing = to === undefined ? undefined : checkRouting(to);
    // A mistyped route is a mistake even on a page where the selector matches nothing.
    if (routing?.route) parts.checkFollow(routing);
    for (const follow of follows) {
      const routed =
        typeof follow === 'string' ? routing && { url: follow, ...routing } : Object.assign({}, routing, follow);
      parts.checkFollow(routed ?? {});
      wishes.follows.push(routed ?? follow);
    }
  }

  const members: Omit<Context, 'signal'> = {
    page,
    tab: opened?.tab((snapshot) => page.show(snapshot)),
    data: request.data === undefined ? undefined : structuredClone(request.data),
    attempts: request.attempts ?? 0,
    follow(...args) {
      if (parts.accepts()) queue(args.length === 0 ? page.scan.links : followsOf(args[0], page), args[1]);
    },
    submit(form, fields, to) {
      if (parts.accepts()) queue([checkRequest(formRequest(page, form, fields))], to);
    },
    emit(item) {
      if (!parts.accepts()) return;
      const json = item instanceof Promise ? undefined : JSON.stringify(item);
      if (json === undefined) throw new TypeError(`emit() needs a value that JSON can hold, not ${item}.`);
      wishes.items.push(json);
    },
    download(href, name) {
      const url = href ? httpUrl(String(href), page.base) : undefined;
      if (!parts.files) throw new CrawlError('ERR_INVALID_OPTION', 'download() needs a folder, which `files` names.');
      if (!url)
        throw new CrawlError(
          'ERR_INVALID_URL',
          `download() needs an http or https URL, not "${String(href).slice(0, 100)}".`,
        );
      const download = parts.files.plan(url, name);
      if (parts.accepts()) wishes.downloads.push(download);
      return download.path;
    },
    retry() {
      if (parts.accepts()) wishes.retry = true;
    },
    stop: parts.stop,
  };
  return Object.assign(new LazySignal(parts), members);
}
