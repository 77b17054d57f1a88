import { type Pattern, Scope } from '@mannerly/core';
import { httpUrl } from '@mannerly/fetcher';
import type { MapEntry } from './url-list.js';

export interface SieveSettings {
  scope: 'prefix' | 'host';
  include: readonly Pattern[];
  exclude: readonly Pattern[];
}

/** Neighbouring entries of one origin, which share its robots.txt. */
interface Run {
  origin: string;
  entries: [MapEntry, ...MapEntry[]];
}

/** What a URL parser may rewrite in a path or a query: an unusual character, or a segment that starts with a dot. */
const MAY_BE_REWRITTEN = /[^\w./?&=%~,+:@-]|(?:^|\/)(?:\.|%2e)/i;

/** Picks out the URLs that are in scope and match the caller's patterns. */
export class Sieve {
  /** Whether any URL was in scope, wanted or not. */
  hasSeenAny = false;
  readonly #scope: Scope;
  readonly #origin: string;
  /** All that is in this folder is wanted. There is none if patterns have a say. */
  readonly #folder: string | undefined;

  constructor(root: URL, settings: SieveSettings) {
    this.#scope = new Scope(settings);
    this.#scope.addRoot(root);
    this.#origin = root.origin;
    const hasPatterns = settings.include.length + settings.exclude.length > 0;
    this.#folder = hasPatterns ? undefined : new URL(settings.scope === 'host' ? '/' : '.', root).href;
  }

  /** Tells whether the scope grew. */
  addRoot(root: URL): boolean {
    return this.#scope.addRoot(root);
  }

  /** The wanted entries in their order, with their URLs made whole. */
  sift(entries: MapEntry[], base: string): Run[] {
    const runs: Run[] = [];
    let run: Run | undefined;
    for (const entry of entries) {
      const url = this.#wanted(entry.url, base);
      if (!url) continue;
      entry.url = url.href;
      if (run?.origin === url.origin) run.entries.push(entry);
      else {
        run = { origin: url.origin, entries: [entry] };
        runs.push(run);
      }
    }
    return runs;
  }

  #wanted(written: string, base: string): Pick<URL, 'href' | 'origin'> | undefined {
    const rest = this.#folder && written.startsWith(this.#folder) ? written.slice(this.#folder.length) : undefined;
    // Most of a sitemap's URLs need no parsing, which would cost more than reading the file.
    if (rest && !MAY_BE_REWRITTEN.test(rest)) {
      this.hasSeenAny = true;
      // Unlike `+`, `join` copies, so the file's text is not kept alive.
      return { href: [this.#folder, rest].join(''), origin: this.#origin };
    }
    // A base is parsed even where it is not needed.
    const url = httpUrl(written, /^https?:\/\//.test(written) ? undefined : base);
    const refusal = url ? this.#scope.refusal(url) : 'scope';
    this.hasSeenAny ||= refusal !== 'scope';
    return refusal ? undefined : url;
  }
}
