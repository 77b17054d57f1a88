import { type DoorRequest, isSafeToRepeat, type ResponseHead } from '@mannerly/fetcher';
import { type Notes, registrableDomain } from '@mannerly/scheduler';
import { LRUCache } from 'lru-cache';
import { digest } from '../url/identity.js';

const SITES_IN_MEMORY = 1024;

const cookieName = (pair: string) => pair.split('=', 1)[0]?.trim();
const noteFor = ({ hostname }: URL) => `session ${registrableDomain(hostname)}`;

/**
 * Whether a site may take the crawl for someone else after this exchange. A POST can log in under a cookie that was
 * there before. A GET can only if it has a query, as a form does, and is given a new cookie.
 */
export function mayLogIn({ url, method }: DoorRequest, sentCookies: string, { headers }: ResponseHead): boolean {
  const received = [headers['set-cookie'] ?? []].flat();
  if (!isSafeToRepeat(method)) return sentCookies !== '' || received.length > 0;
  const known = new Set(sentCookies.split(';').map(cookieName));
  return url.search !== '' && received.some((cookie) => !known.has(cookieName(cookie)));
}

/**
 * Names who the crawl is on each site, by the requests that may have logged it in. The cookies themselves would not
 * do, since many sites renew them with every answer. The names are noted in the state, so they last as the cookies do.
 */
export class Sessions {
  readonly #notes: Notes;
  readonly #names: LRUCache<string, Promise<string>>;

  constructor(notes: Notes) {
    this.#notes = notes;
    this.#names = new LRUCache({ max: SITES_IN_MEMORY, memoMethod: async (note) => (await notes.get(note)) ?? '' });
  }

  nameAt(url: URL): Promise<string> {
    return this.#names.memo(noteFor(url));
  }

  async extend(url: URL, requestName: string): Promise<void> {
    const name = this.nameAt(url).then((earlier) => digest(earlier + requestName));
    this.#names.set(noteFor(url), name);
    await this.#notes.put(noteFor(url), await name);
  }
}
