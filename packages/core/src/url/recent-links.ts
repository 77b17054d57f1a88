const LINKS_PER_GENERATION = 20_000;
const MAX_LENGTH = 2048;
const ABSOLUTE = /^https?:\/\//;
const PLAIN_RELATIVE = /^[\w.%-][^:]*$/;

/** Gives the part of `base` that a link depends on. Comparing that and the link is far cheaper than resolving it. */
export function linkContexts(base: string): (href: string) => string {
  const origin = base.slice(0, base.indexOf('/', base.indexOf('//') + 2));
  const queryAt = base.indexOf('?');
  const folder = base.slice(0, base.lastIndexOf('/', queryAt < 0 ? base.length : queryAt) + 1);
  return (href) => {
    if (href[0] === '/') return origin;
    if (ABSOLUTE.test(href)) return '';
    return PLAIN_RELATIVE.test(href) ? folder : base;
  };
}

/** Depths, by context and link. */
type Generation = Map<string, Map<string, number>>;

/** The least depth at which each link was met lately. Most links repeat, and a repeat need not reach the store. */
export class RecentLinks {
  #newer: Generation = new Map();
  #older: Generation = new Map();
  #noted = 0;

  isNews(context: string, href: string, depth: number): boolean {
    const known = this.#newer.get(context)?.get(href) ?? this.#older.get(context)?.get(href);
    if (known !== undefined && known <= depth) return false;
    if (context.length + href.length <= MAX_LENGTH) this.#note(context, href, depth);
    return true;
  }

  #note(context: string, href: string, depth: number): void {
    if (++this.#noted % LINKS_PER_GENERATION === 0) [this.#older, this.#newer] = [this.#newer, new Map()];
    const links = this.#newer.get(context) ?? new Map();
    if (links.size === 0) this.#newer.set(context, links);
    // A link is a slice of its page, and would keep all of it alive.
    links.set(Buffer.from(href).toString(), depth);
  }

  clear(): void {
    this.#newer.clear();
    this.#older.clear();
  }
}
