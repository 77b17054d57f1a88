import {
  fetchPage,
  isSuccess,
  loadSitemapReader,
  mediaType,
  type Pattern,
  rootAfterRedirect,
  Scope,
  SITEMAP_POLICY,
} from '@mannerly/core';
import { CrawlError, clientOf, httpUrl, type OriginRules } from '@mannerly/fetcher';
import { type Access, rulesFor } from '../door.js';
import type { Target } from '../target.js';
import { type Miss, walk } from '../walk.js';
import { linksInLlmsTxt } from './llms-txt.js';
import { type MapEntry, UrlList } from './url-list.js';

export interface SurveySettings {
  scope: 'prefix' | 'host';
  include: readonly Pattern[];
  exclude: readonly Pattern[];
  limit: number;
  maxPages: number;
  onProgress?(progress: { fetched: number; found: number }): void;
}

/** One search for a site's URLs. What it has found stays valid if it is ended early. */
export class Survey {
  readonly found: UrlList;
  readonly misses: Miss[] = [];
  /** The setting that ended it with more to find. */
  cutBy: 'limit' | 'maxPages' | undefined;
  /** Whether the site gave any URL in scope, wanted or not. */
  hasSeenAny = false;
  readonly #target: Target;
  readonly #access: Access;
  readonly #settings: SurveySettings;
  readonly #scope: Scope;
  readonly #asked = new Set<string>();
  readonly #closedOrigins = new Set<string>();
  #fetched = 0;

  constructor(target: Target, access: Access, settings: SurveySettings) {
    this.found = new UrlList(settings.limit);
    this.#target = target;
    this.#access = access;
    this.#settings = settings;
    this.#scope = new Scope(settings);
    this.#scope.addRoot(target.url);
  }

  /** A list of URLs is no content, so no purpose applies to it. */
  get #termsForLists() {
    return { maxWaitMs: this.#access.maxWaitMs, purpose: null };
  }

  async run(signal: AbortSignal): Promise<void> {
    await this.#readLists(this.#target.url, signal);
    if (!this.hasSeenAny) await this.#followLinks(signal);
  }

  async #readLists(root: URL, signal: AbortSignal): Promise<void> {
    const { sitemaps } = await rulesFor(root, this.#access, signal);
    // The deepest llms.txt covers a page.
    for (const path of ['llms.txt', '/llms.txt']) {
      const url = new URL(path, root);
      if (!this.hasSeenAny && this.#isNew(url)) await this.#readLlmsTxt(url, signal).catch(this.#passOver());
    }
    const queue = sitemaps.flatMap((href) => httpUrl(href, root.origin) ?? []).filter((url) => this.#isNew(url));
    for (const url of queue) {
      if (this.#fetched >= this.#settings.maxPages) this.cutBy ??= 'maxPages';
      if (this.cutBy) return;
      await this.#readSitemap(url, queue, signal).catch(this.#passOver(url));
      this.#countFetch();
    }
  }

  async #readLlmsTxt(url: URL, signal: AbortSignal): Promise<void> {
    const page = await fetchPage(this.#access.fetch, url, {
      ...this.#termsForLists,
      signal,
      headers: { accept: 'text/markdown, text/plain, */*;q=0.5', ...this.#headersFor(url) },
      // Many sites answer any path with their home page.
      wantsBody: ({ status, headers }) => isSuccess(status) && mediaType(headers) !== 'text/html',
    });
    for (const link of linksInLlmsTxt(page.text)) await this.#offer({ ...link, source: 'llms.txt' }, page.url, signal);
  }

  async #readSitemap(url: URL, queue: URL[], signal: AbortSignal): Promise<void> {
    const { request, response } = await clientOf(this.#access.fetch).call(
      { url, method: 'GET', headers: this.#headersFor(url) },
      { ...this.#termsForLists, signal, policy: SITEMAP_POLICY },
    );
    if (!response.body) throw new CrawlError('ERR_STATUS', `The sitemap answers ${response.status}.`);
    try {
      const { readSitemap } = await loadSitemapReader();
      for await (const entries of readSitemap(response.body.chunks())) {
        for (const { kind, url: href, lastmod } of entries) {
          const child = kind === 'sitemap' && httpUrl(href, request.url);
          // One more than will be fetched is enough to tell that the list was cut.
          if (child && queue.length <= this.#settings.maxPages && this.#isNew(child)) queue.push(child);
          if (kind !== 'page') continue;
          const entry: MapEntry = lastmod
            ? { url: href, lastmod, source: 'sitemap' }
            : { url: href, source: 'sitemap' };
          const asking = this.#offer(entry, request.url.href, signal);
          if (asking) await asking;
        }
        if (this.cutBy) return;
      }
    } finally {
      response.body.discard();
    }
  }

  async #followLinks(signal: AbortSignal): Promise<void> {
    const seed = this.#target.url;
    const { scope, exclude, maxPages } = this.#settings;
    const options = { ...this.#access, scope, exclude, maxPages, signal, sitemaps: false };
    const onMiss = (miss: Miss) => {
      this.misses.push(miss);
      this.found.ban(miss.url);
    };
    const onLimit = () => {
      this.cutBy ??= 'maxPages';
    };
    for await (const page of walk(this.#target, options, { onMiss, onLimit })) {
      if (page.depth === 0 && page.url !== seed.href) {
        const root = new URL(rootAfterRedirect(seed, new URL(page.url)));
        if (this.#scope.addRoot(root)) await this.#readLists(root, signal);
        if (this.hasSeenAny) return;
      }
      if (page.requestedUrl !== page.url) this.found.ban(page.requestedUrl);
      await this.#offer({ url: page.url, title: page.title, source: 'link' }, page.url, signal);
      const obeysNofollow = page.nofollow && !(await rulesFor(new URL(page.url), this.#access, signal)).supplied;
      for (const url of obeysNofollow ? [] : page.links) await this.#offer({ url, source: 'link' }, page.url, signal);
      this.#countFetch();
      if (this.cutBy === 'limit') return;
    }
  }

  /** Gives a promise only if the rules must be fetched: one for each URL of a sitemap would cost more than reading it. */
  #offer(entry: MapEntry, base: string, signal: AbortSignal): Promise<void> | undefined {
    const url = httpUrl(entry.url, base);
    const refusal = url && this.#scope.refusal(url);
    if (!url || refusal === 'scope') return;
    this.hasSeenAny = true;
    const { origin } = url;
    if (refusal || this.#closedOrigins.has(origin)) return;
    const list = ({ agent }: OriginRules) => {
      entry.url = url.href;
      if (agent.check(url.href).allowed && !this.found.add(entry)) this.cutBy = 'limit';
    };
    const known = clientOf(this.#access.fetch).door.knownRules(url);
    if (known) return void list(known);
    return rulesFor(url, this.#access, signal)
      .catch(this.#passOver(url))
      .then((rules) => (rules ? list(rules) : void this.#closedOrigins.add(origin)));
  }

  #headersFor({ origin }: URL): Record<string, string> {
    return origin === this.#target.url.origin ? this.#target.headers : {};
  }

  #isNew({ href }: URL): boolean {
    return !this.#asked.has(href) && Boolean(this.#asked.add(href));
  }

  #countFetch(): void {
    this.#fetched++;
    this.#settings.onProgress?.({ fetched: this.#fetched, found: this.found.size });
  }

  /** A source that fails costs only itself. It is reported if its URL is given: a guess that fails is no news. */
  #passOver(url?: URL): (error: unknown) => undefined {
    return (error) => {
      if (!(error instanceof CrawlError)) throw error;
      if (url) this.misses.push({ url: url.href, error });
    };
  }
}
