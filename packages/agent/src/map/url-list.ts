import { urlKey } from '@mannerly/core';

export interface MapEntry {
  url: string;
  source: 'llms.txt' | 'sitemap' | 'link';
  title?: string;
  /** ISO 8601. */
  lastmod?: string;
}

/** Holds each page once, however it is spelled, with all that its sources say of it. */
export class UrlList {
  readonly #entries = new Map<string, MapEntry>();
  readonly #banned = new Set<string>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get size(): number {
    return this.#entries.size;
  }

  /** False if there is no room. */
  add(entry: MapEntry): boolean {
    const key = urlKey(entry.url);
    if (this.#banned.size > 0 && this.#banned.has(key)) return true;
    const known = this.#entries.get(key);
    if (!known && this.size >= this.#limit) return false;
    this.#entries.set(key, known ? { ...entry, ...known } : entry);
    return true;
  }

  /** For a link that has turned out to be broken, or to lead elsewhere. */
  ban(href: string): void {
    this.#banned.add(urlKey(href));
    this.#entries.delete(urlKey(href));
  }

  toArray(): MapEntry[] {
    return [...this.#entries.values()];
  }
}
