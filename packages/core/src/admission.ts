import { httpUrl } from '@mannerly/fetcher';
import { type Discovery, type FrontierRequest, hostName } from '@mannerly/scheduler';
import { label } from './labels.js';
import type { Settings } from './options.js';
import type { Passage } from './passage/passage.js';
import type { Follow, RequestSpec } from './request.js';
import type { SkipReason } from './skip.js';
import { boundedKey, digest, LISTED, spelledKey, urlKey } from './url/identity.js';
import { linkContexts, RecentLinks } from './url/recent-links.js';
import type { Scope } from './url/scope.js';
import { isTrap } from './url/trap.js';

const MAX_SHOWN_LENGTH = 2100;

/** Where some links were met, and what that passes on to them. */
export interface Source {
  /** The key of the request that led to them. */
  key: string;
  referrer: string;
  /** What relative links resolve against. */
  base: string;
  /** The links' own depth. */
  depth: number;
  root: string | undefined;
  nofollow?: boolean;
}

const isPlain = ({ method = 'GET', force }: RequestSpec) => method === 'GET' && !force;

/** Turns URLs into entries for the frontier: each gets its identity, and is queued or given a reason why not. */
export class Admission {
  readonly scope: Scope;
  readonly #settings: Settings;
  readonly #passage: Passage;
  readonly #recent = new RecentLinks();
  #lastRoot: string | undefined;
  #forcedSeeds = 0;

  constructor(settings: Settings, scope: Scope, passage: Passage) {
    this.scope = scope;
    this.#settings = settings;
    this.#passage = passage;
  }

  /** A list of seeds gives a row for each, so there no two URLs count as one. */
  get isList(): boolean {
    return this.#settings.maxDepth === 0;
  }

  /** Parameters are dropped only from a URL that is known to be allowed, or it could stand in for one that is. */
  keyOf(url: URL): string {
    const rules = url.search ? this.#passage.knownRules(url)?.agent : undefined;
    return rules?.check(url).allowed ? urlKey(rules.cleanUrl(url.href)) : spelledKey(url.href);
  }

  seed(url: URL, spec: RequestSpec | undefined): Discovery {
    const key = this.isList ? boundedKey(`seed ${url.href}`) : this.keyOf(url);
    const request = { key, url: url.href, host: hostName(url.hostname), depth: 0 };
    return { request: spec ? specified(request, spec, () => String(this.#forcedSeeds++)) : request };
  }

  sitemap(
    url: URL,
    sitemap: NonNullable<FrontierRequest['sitemap']>,
    from?: Pick<Source, 'referrer' | 'root'>,
  ): Discovery {
    const key = boundedKey(`sitemap ${url.href}`);
    return { request: { key, url: url.href, host: hostName(url.hostname), depth: 0, sitemap, ...from } };
  }

  links(follows: readonly Follow[], source: Source): Discovery[] {
    if (this.isList) return [];
    const found: Discovery[] = [];
    const contextOf = linkContexts(source.base);
    const depth = source.nofollow ? Infinity : source.depth;
    for (const [index, follow] of follows.entries()) {
      const spec = typeof follow === 'string' ? undefined : follow;
      const href = spec?.url ?? (follow as string);
      if ((!spec || isPlain(spec)) && !this.#recent.isNews(contextOf(href), href, depth)) continue;
      const url = httpUrl(href, source.base);
      if (url) found.push(this.#link(url, spec, source, index));
      // `mailto:` and the like are sound links, but no business of a crawler.
      else if (!URL.canParse(href, source.base)) found.push(invalidLink(href, source));
    }
    return found;
  }

  /** A sitemap's entries for a route have keys of their own, so they never keep a handler's request out. */
  listed(entries: readonly RequestSpec[], source: Source): Discovery[] {
    const [{ route } = {}] = entries;
    if (!route) return this.links(entries, source);
    return entries.map((spec) => {
      const url = httpUrl(spec.url, source.base);
      if (!url) return invalidLink(spec.url, source);
      const { request, skip } = this.#link(url, spec, source, 0);
      return { request: { ...request, key: LISTED + request.key }, skip };
    });
  }

  #link(url: URL, spec: RequestSpec | undefined, source: Source, index: number): Discovery {
    const { depth, referrer, root, nofollow } = source;
    const plain = { key: this.keyOf(url), url: url.href, host: hostName(url.hostname), depth, referrer, root };
    const request = spec ? specified(plain, spec, () => `${source.key} ${index}`) : plain;
    const reason = this.refusal(url) ?? (nofollow ? 'nofollow' : this.isTooDeep(depth) ? 'depth' : undefined);
    if (!reason) return { request };
    return { request: { ...request, url: url.href.slice(0, MAX_SHOWN_LENGTH) }, skip: label('skip', reason) };
  }

  isTooDeep(depth: number): boolean {
    return depth > this.#settings.maxDepth;
  }

  /** Why neither a link nor a redirect may lead to this URL. */
  refusal(url: URL): SkipReason | undefined {
    return this.scope.refusal(url) ?? (isTrap(url) ? 'trap' : undefined);
  }

  /** Takes in where a seed redirected to. */
  widen(root: string): void {
    if (root !== this.#lastRoot && this.scope.addRoot(new URL(root))) this.forget();
    this.#lastRoot = root;
  }

  /** Makes every link news again. */
  forget(): void {
    this.#recent.clear();
  }
}

/** A forced request is named for its occasion, not at random, so that a resumed crawl does not add it again. */
function specified(request: FrontierRequest, spec: RequestSpec, occasion: () => string): FrontierRequest {
  const { url: _url, force, ...rest } = spec;
  Object.assign(request, rest);
  if (isPlain(spec)) return request;
  const variant = digest(`${force ? occasion() : ''}\n${spec.body ?? ''}`);
  return { ...request, key: boundedKey(`${spec.method ?? 'GET'} ${variant} ${request.key}`) };
}

function invalidLink(href: string, { depth, referrer }: Source): Discovery {
  const url = href.slice(0, MAX_SHOWN_LENGTH);
  return {
    request: { key: `invalid ${digest(href)}`, url, host: '', depth, referrer },
    skip: label('skip', 'invalid'),
  };
}
