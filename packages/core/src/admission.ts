import { type Door, httpUrl } from '@mannerly/fetcher';
import { type Discovery, type FrontierRequest, hostName } from '@mannerly/scheduler';
import { label } from './labels.js';
import type { Settings } from './options.js';
import type { SkipReason } from './skip.js';
import { boundedKey, urlKey } from './url/identity.js';
import type { Scope } from './url/scope.js';
import { isTrap } from './url/trap.js';

const RECENT_LINKS = 50_000;
const MAX_SHOWN_LENGTH = 2100;

/** Where some links were met, and what that passes on to them. */
export interface Source {
  referrer: string;
  /** What relative links resolve against. */
  base: string;
  /** The links' own depth. */
  depth: number;
  root: string | undefined;
  nofollow?: boolean;
}

/** Turns URLs into entries for the frontier: each gets its identity, and is queued or given a reason why not. */
export class Admission {
  readonly scope: Scope;
  readonly #settings: Settings;
  readonly #door: Door;
  /** The least depth at which each link was met lately. Most links repeat, and a repeat need not reach the store. */
  #recent = new Map<string, number>();
  #older = new Map<string, number>();
  #lastRoot: string | undefined;

  constructor(settings: Settings, scope: Scope, door: Door) {
    this.scope = scope;
    this.#settings = settings;
    this.#door = door;
  }

  /** A list of seeds gives a row for each, so there no two URLs count as one. */
  get isList(): boolean {
    return this.#settings.maxDepth === 0;
  }

  keyOf(url: URL): string {
    return urlKey(url.search ? (this.#door.knownRules(url)?.agent.cleanUrl(url.href) ?? url.href) : url.href);
  }

  seed(url: URL): Discovery {
    const key = this.isList ? boundedKey(`seed ${url.href}`) : this.keyOf(url);
    return { request: { key, url: url.href, host: hostName(url.hostname), depth: 0 } };
  }

  sitemap(
    url: URL,
    sitemap: NonNullable<FrontierRequest['sitemap']>,
    from?: Pick<Source, 'referrer' | 'root'>,
  ): Discovery {
    const key = boundedKey(`sitemap ${url.href}`);
    return { request: { key, url: url.href, host: hostName(url.hostname), depth: 0, sitemap, ...from } };
  }

  links(hrefs: readonly string[], source: Source): Discovery[] {
    if (this.isList) return [];
    const found: Discovery[] = [];
    for (const href of hrefs) {
      const url = httpUrl(href, source.base);
      if (!url) {
        // `mailto:` and the like are sound links, but no business of a crawler.
        if (!URL.canParse(href, source.base)) found.push(invalidLink(href, source));
      } else if (this.#isNews(url.href, source.nofollow ? Infinity : source.depth)) {
        found.push(this.link(url, source));
      }
    }
    return found;
  }

  link(url: URL, { depth, referrer, root, nofollow }: Source): Discovery {
    const request = { key: this.keyOf(url), url: url.href, host: hostName(url.hostname), depth, referrer, root };
    const tooDeep = depth > this.#settings.maxDepth;
    const reason = this.refusal(url) ?? (nofollow ? 'nofollow' : tooDeep ? 'depth' : undefined);
    if (!reason) return { request };
    return { request: { ...request, url: url.href.slice(0, MAX_SHOWN_LENGTH) }, skip: label('skip', reason) };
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
    this.#older.clear();
  }

  #isNews(href: string, depth: number): boolean {
    const known = this.#recent.get(href) ?? this.#older.get(href);
    if (known !== undefined && known <= depth) return false;
    if (this.#recent.size === RECENT_LINKS) [this.#older, this.#recent] = [this.#recent, new Map()];
    if (href.length <= MAX_SHOWN_LENGTH) this.#recent.set(href, depth);
    return true;
  }
}

function invalidLink(href: string, { depth, referrer }: Source): Discovery {
  const url = href.slice(0, MAX_SHOWN_LENGTH);
  const key = boundedKey(`invalid ${encodeURI(url.toWellFormed())}`);
  return { request: { key, url, host: '', depth, referrer }, skip: label('skip', 'invalid') };
}
