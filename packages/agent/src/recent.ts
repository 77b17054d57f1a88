import { LRUCache } from 'lru-cache';
import type { Access } from './access.js';
import { keyOf } from './key.js';

const LIFETIME_MS = 10 * 60_000;
const MAX_CHARS = 32 * 1024 * 1024;
/** What an entry is taken to cost besides its text. */
const ENTRY_CHARS = 2048;

/** Results whose later parts may yet be asked for. */
export class Recent<Result extends object> {
  readonly #results = new LRUCache<string, Result>({
    ttl: LIFETIME_MS,
    maxSize: MAX_CHARS,
    sizeCalculation: (result) => ENTRY_CHARS + JSON.stringify(result).length,
  });

  /**
   * A first part is always loaded afresh. A later one comes from the same `request`, which must hold any credentials,
   * through the same door for the same purpose.
   */
  async forPart(part: number, { fetch, purpose }: Access, request: unknown, load: () => Promise<Result>) {
    const key = keyOf([fetch, purpose, request]);
    const known = part > 1 ? this.#results.get(key) : undefined;
    if (known) return known;
    this.#results.delete(key);
    const result = await load();
    // A string that was cut from a page would keep all of that page alive.
    this.#results.set(key, structuredClone(result));
    return result;
  }
}
