import { type HostRecords, registrableDomain } from '@mannerly/scheduler';
import { LRUCache } from 'lru-cache';
import type { SerializedCookieJar, CookieJar as ToughJar } from 'tough-cookie';

/** As in browsers. tough-cookie has no limits of its own. */
const MAX_COOKIES_PER_DOMAIN = 180;
const MAX_COOKIE_BYTES = 4096;
const HOSTS_IN_MEMORY = 4096;
const EMPTY_COOKIE = /^[\s=]*(?:;|$)/;

/** With `http: false`, only what a script may read. */
export interface CookieAccess {
  http: boolean;
}

/** What mannerly needs of a user's jar. tough-cookie's `CookieJar` is one. */
export interface CookieJar {
  getCookieString(url: string, options?: CookieAccess): Promise<string> | string;
  setCookie(cookie: string, url: string, options: { ignoreError: true }): unknown;
}

/** Where the door gets a request's cookies, and puts an answer's. */
export interface Cookies {
  headerFor(url: URL, access?: CookieAccess): Promise<string>;
  receive(url: URL, setCookies: string[]): Promise<void>;
}

/** A jar for each registrable domain, kept in the host records, so memory does not grow with the number of sites. */
export class RecordedCookies implements Cookies {
  readonly #records: HostRecords;
  readonly #domains = new LRUCache<string, string>({
    max: HOSTS_IN_MEMORY,
    memoMethod: (hostname) => registrableDomain(hostname),
  });
  /** Most sites set no cookie, so a jar is made, and the library loaded, only for one that does. */
  readonly #jars = new LRUCache<string, Promise<ToughJar | undefined>>({ max: HOSTS_IN_MEMORY });

  constructor(records: HostRecords) {
    this.#records = records;
  }

  async headerFor(url: URL, access?: CookieAccess): Promise<string> {
    const jar = await this.#jarOf(this.#domains.memo(url.hostname));
    return jar?.getCookieStringSync(url.href, access) ?? '';
  }

  async receive(url: URL, setCookies: string[]): Promise<void> {
    const domain = this.#domains.memo(url.hostname);
    const opening = this.#jarOf(domain).then((jar) => jar ?? openJar());
    this.#jars.set(domain, opening);
    const jar = await opening;
    await storeCookies(jar, url, setCookies);
    const saved = jar.serializeSync() ?? { cookies: [] };
    const oldest = saved.cookies.splice(0, saved.cookies.length - MAX_COOKIES_PER_DOMAIN);
    await Promise.all([
      ...oldest.map((cookie) => jar.store.removeCookie(String(cookie.domain), String(cookie.path), cookie.key ?? '')),
      this.#records.put('cookies', domain, saved),
    ]);
  }

  #jarOf(domain: string): Promise<ToughJar | undefined> {
    let jar = this.#jars.get(domain);
    if (!jar) {
      jar = this.#records.get('cookies', domain).then((saved) => saved && openJar(saved as SerializedCookieJar));
      this.#jars.set(domain, jar);
    }
    return jar;
  }
}

export async function storeCookies(jar: CookieJar, url: URL, setCookies: string[]): Promise<void> {
  const sound = setCookies.filter((cookie) => cookie.length <= MAX_COOKIE_BYTES && !EMPTY_COOKIE.test(cookie));
  for (const cookie of sound.slice(-MAX_COOKIES_PER_DOMAIN))
    await jar.setCookie(cookie, url.href, { ignoreError: true });
}

export async function openJar(saved?: SerializedCookieJar): Promise<ToughJar> {
  const { CookieJar } = await import('tough-cookie');
  return saved ? CookieJar.deserializeSync(saved) : new CookieJar(undefined, { looseMode: true });
}

/** A cookie that the site has set since replaces the one of that name that the user gave. */
export function mergeCookies(given: string | undefined, fromJar: string): string {
  if (!given) return fromJar;
  const nameOf = (pair: string) => pair.split('=', 1)[0];
  const replaced = new Set(fromJar.split('; ').map(nameOf));
  return [...given.split(/;\s*/).filter((pair) => pair && !replaced.has(nameOf(pair))), fromJar].join('; ');
}
