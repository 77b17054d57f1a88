import { fetchPage, isSuccess, loadSitemapReader, mediaType, rootAfterRedirect, SITEMAP_POLICY } from '@mannerly/core';
import { CrawlError, clientOf, httpUrl, type OriginRules } from '@mannerly/fetcher';
import { type Access, rulesFor } from '../access.js';
import type { Target } from '../target.js';
import { type Miss, walk } from '../walk.js';
import { linksInLlmsTxt } from './llms-txt.js';
import { Sieve, type SieveSettings } from './sieve.js';
import { type MapEntry, UrlList } from './url-list.js';

export interface SurveySettings extends SieveSettings {
  limit: number;
  maxPages: number;
  onProgress?(progress: { fetched: number; found: number }): void;
}

const isPage = ({ kind }: { kind: string }) => kind === 'page';
const isSitemap = ({ kind }: { kind: string }) => kind === 'sitemap';
const fromSitemap = ({ url, lastmod }: Pick<MapEntry, 'url' | 'lastmod'>): MapEntry =>
  lastmod ? { url, lastmod, source: 'sitemap' } : { url, source: 'sitemap' };

/** One search for a site's URLs. What it has found stays valid if it is ended early. */
export class Survey {
  readonly found: UrlList;
  readonly misses: Miss[] = [];
  /** The setting that ended it with more to find. */
  cutBy: 'limit' | 'maxPages' | undefined;
  readonly #target: Target;
  readonly #access: Access;
  readonly #settings: SurveySettings;
  readonly #sieve: Sieve;
  readonly #asked = new Set<string>();
  readonly #closedOrigins = new Set<string>();
  #fetched = 0;

  constructor(target: Target, access: Access, settings: SurveySettings) {
    this.found = new UrlList(settings.limit);
    this.#target = target;
    this.#access = access;
    this.#settings = settings;
    this.#sieve = new Sieve(target.url, settings);
  }

  /** Whether the site gave any URL in scope, wanted or not. */
  get hasSeenAny(): boolean {
    return this.#sieve.hasSeenAny;
  }

  /** A site reserves its content from a purpose, not its lists of URLs. */
  get #termsForLists() {
    return { maxWaitMs: this.#access.maxWaitMs, purpose: null };
  }

  async run(signal: AbortSignal): Promise<void> {
    await this.#readLists(this.#target.url, signal);
    if (!this.hasSeenAny) await this.#followLinks(signal);
  }

  async #readLists(root: URL, signal: AbortSignal): Promise<void> {
    const { sitemaps } = await rulesFor(root, this.#access, signal);
    // The folder's own llms.txt takes the place of the site's.
    for (const path of ['llms.txt', '/llms.txt']) {
      const url = new URL(path, root);
      if (!this.hasSeenAny && this.#isNew(url)) await this.#readLlmsTxt(url, signal).catch(this.#passOver());
    }
    const queue: URL[] = [];
    for (const sitemap of sitemaps) this.#enqueue(sitemap, new URL(root.origin), queue);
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
    const entries = linksInLlmsTxt(page.text).map((link): MapEntry => ({ ...link, source: 'llms.txt' }));
    await this.#offer(entries, page.url, signal);
  }

  async #readSitemap(url: URL, queue: URL[], signal: AbortSignal): Promise<void> {
    const { request, response } = await clientOf(this.#access.fetch).call(
      { url, method: 'GET', headers: this.#headersFor(url) },
      { ...this.#termsForLists, signal, policy: SITEMAP_POLICY },
    );
    const { entriesIn } = await loadSitemapReader();
    for await (const entries of entriesIn(response)) {
      signal.throwIfAborted();
      for (const child of entries.filter(isSitemap)) this.#enqueue(child.url, request.url, queue);
      await this.#offer(entries.filter(isPage).map(fromSitemap), request.url.href, signal);
      if (this.cutBy) return;
    }
  }

  #enqueue(sitemap: string, base: URL, queue: URL[]): void {
    // One more than will be fetched is enough to tell that the list was cut.
    const url = queue.length <= this.#settings.maxPages ? httpUrl(sitemap, base) : undefined;
    if (url && this.#isNew(url)) queue.push(url);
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
        if (this.#sieve.addRoot(root)) await this.#readLists(root, signal);
        if (this.hasSeenAny) return;
      }
      if (page.requestedUrl !== page.url) this.found.ban(page.requestedUrl);
      await this.#offer([{ url: page.url, title: page.title, source: 'link' }], page.url, signal);
      const obeysNofollow = page.nofollow && !(await rulesFor(new URL(page.url), this.#access, signal)).supplied;
      const links = obeysNofollow ? [] : page.links.map((url): MapEntry => ({ url, source: 'link' }));
      await this.#offer(links, page.url, signal);
      this.#countFetch();
      if (this.cutBy === 'limit') return;
    }
  }

  /** Lists the entries that are wanted and that robots.txt allows. */
  async #offer(entries: MapEntry[], base: string, signal: AbortSignal): Promise<void> {
    for (const run of this.#sieve.sift(entries, base)) {
      const rules = await this.#rulesFor(new URL(run.entries[0].url), signal);
      if (rules) this.#list(run.entries, rules);
    }
  }

  #list(entries: MapEntry[], { agent }: OriginRules): void {
    for (const entry of entries) if (agent.check(entry.url).allowed && !this.found.add(entry)) this.cutBy = 'limit';
  }

  /** An origin whose robots.txt cannot be had is asked once. */
  async #rulesFor(url: URL, signal: AbortSignal): Promise<OriginRules | undefined> {
    if (this.#closedOrigins.has(url.origin)) return undefined;
    const rules = await rulesFor(url, this.#access, signal).catch(this.#passOver(url));
    if (!rules) this.#closedOrigins.add(url.origin);
    return rules;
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

  /** A source that fails costs only itself. It is reported if its URL is given, which that of a guessed llms.txt is not. */
  #passOver(url?: URL): (error: unknown) => undefined {
    return (error) => {
      if (!(error instanceof CrawlError)) throw error;
      if (url) this.misses.push({ url: url.href, error });
    };
  }
}
