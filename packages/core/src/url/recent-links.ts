const GENERATION = 50_000;
const MAX_LENGTH = 2048;

/** The least depth at which each link was met lately. Most links repeat, and a repeat need not reach the store. */
export class RecentLinks {
  #newer = new Map<string, number>();
  #older = new Map<string, number>();

  isNews(href: string, depth: number): boolean {
    const known = this.#newer.get(href) ?? this.#older.get(href);
    if (known !== undefined && known <= depth) return false;
    if (this.#newer.size === GENERATION) [this.#older, this.#newer] = [this.#newer, new Map()];
    if (href.length <= MAX_LENGTH) this.#newer.set(href, depth);
    return true;
  }

  clear(): void {
    this.#newer.clear();
    this.#older.clear();
  }
}
