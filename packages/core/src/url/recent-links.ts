const GENERATION = 50_000;
const MAX_LENGTH = 2048;
const ABSOLUTE = /^https?:\/\//;
const PLAIN_RELATIVE = /^[\w.%-][^:]*$/;

/** Names each link of a page so that equal names mean equal URLs, which is far cheaper than resolving it. */
export function linkNamer(base: string): (href: string) => string {
  const origin = base.slice(0, base.indexOf('/', base.indexOf('//') + 2));
  const queryAt = base.indexOf('?');
  const folder = base.slice(0, base.lastIndexOf('/', queryAt < 0 ? base.length : queryAt) + 1);
  return (href) => {
    if (href[0] === '/') return `${origin} ${href}`;
    if (ABSOLUTE.test(href)) return href;
    return `${PLAIN_RELATIVE.test(href) ? folder : base} ${href}`;
  };
}

/** The least depth at which each link was met lately. Most links repeat, and a repeat need not reach the store. */
export class RecentLinks {
  #newer = new Map<string, number>();
  #older = new Map<string, number>();

  isNews(name: string, depth: number): boolean {
    const known = this.#newer.get(name) ?? this.#older.get(name);
    if (known !== undefined && known <= depth) return false;
    if (this.#newer.size === GENERATION) [this.#older, this.#newer] = [this.#newer, new Map()];
    if (name.length <= MAX_LENGTH) this.#newer.set(name, depth);
    return true;
  }

  clear(): void {
    this.#newer.clear();
    this.#older.clear();
  }
}
