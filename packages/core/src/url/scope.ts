import { hostName, registrableDomain } from '@mannerly/scheduler';
import { withNormalEscapes } from './identity.js';
import { matcherFor, type Pattern } from './pattern.js';

export const SCOPE_NAMES = ['prefix', 'host', 'domain', 'all'] as const;
export type ScopeName = (typeof SCOPE_NAMES)[number];

export interface ScopeSettings {
  scope: ScopeName;
  include: readonly Pattern[];
  exclude: readonly Pattern[];
}

/** A host with its `www.` twin, on either scheme. Another port is another site. */
export function siteOf({ hostname, port }: URL): string {
  return `${hostName(hostname)}:${port}`;
}

function folderOf({ pathname }: URL): string {
  return withNormalEscapes(pathname.slice(0, pathname.lastIndexOf('/') + 1));
}

/** What a seed's redirect adds to the scope. A home page means a whole host, wherever on it the redirect leads. */
export function rootAfterRedirect(seed: URL, target: URL): string {
  return target.origin + (folderOf(seed) === '/' ? '/' : folderOf(target));
}

/** Where a crawl may go. */
export class Scope {
  readonly #name: ScopeName;
  readonly #include: ((url: URL) => boolean)[];
  readonly #exclude: ((url: URL) => boolean)[];
  /** Folders under their site, sites, or domains: whichever the scope is made of. */
  readonly #roots = new Set<string>();

  constructor({ scope, include, exclude }: ScopeSettings) {
    this.#name = scope;
    this.#include = include.map(matcherFor);
    this.#exclude = exclude.map(matcherFor);
  }

  /** Tells whether the scope grew. */
  addRoot(url: URL): boolean {
    if (this.#covers(new URL('.', url))) return false;
    if (this.#name === 'domain') this.#roots.add(registrableDomain(url.hostname));
    else this.#roots.add(siteOf(url) + (this.#name === 'prefix' ? folderOf(url) : '/'));
    return true;
  }

  /** Why the URL is outside, if it is. */
  refusal(url: URL): 'scope' | 'excluded' | undefined {
    if (!this.#covers(url)) return 'scope';
    const included = this.#include.length === 0 || this.#include.some((matches) => matches(url));
    return included && !this.excludes(url) ? undefined : 'excluded';
  }

  excludes(url: URL): boolean {
    return this.#exclude.some((matches) => matches(url));
  }

  #covers(url: URL): boolean {
    if (this.#name === 'all') return true;
    if (this.#name === 'domain') return this.#roots.has(registrableDomain(url.hostname));
    const site = siteOf(url);
    // The added slash lets `/docs` count as the folder `/docs/`.
    const path = `${withNormalEscapes(url.pathname)}/`;
    for (let end = 0; end >= 0; end = path.indexOf('/', end + 1)) {
      if (this.#roots.has(site + path.slice(0, end + 1))) return true;
    }
    return false;
  }
}
