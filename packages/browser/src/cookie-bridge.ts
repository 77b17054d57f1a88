import type { Cookies, ResponseHeaders } from '@mannerly/fetcher';
import { registrableDomain } from '@mannerly/scheduler';
import type { BrowserContext, Cookie } from 'playwright-core';

const pairsIn = (cookieHeader: string) => cookieHeader.split('; ').filter(Boolean);

function toSetCookie({ name, value, domain, path, expires, secure }: Cookie): string {
  const attributes = [
    `Path=${path}`,
    domain.startsWith('.') && `Domain=${domain}`,
    expires > 0 && `Expires=${new Date(expires * 1000).toUTCString()}`,
    secure && 'Secure',
  ];
  return [`${name}=${value}`, ...attributes.filter(Boolean)].join('; ');
}

/** Keeps `document.cookie` in step with the jar, which alone decides what is sent to the page's own site. */
export class CookieBridge {
  readonly #jar: Cookies;
  readonly #page: URL;
  /** Each `name=value` that the jar has seen. Any other in the browser was written by a script. */
  readonly #known = new Set<string>();
  #context: BrowserContext | undefined;

  constructor(jar: Cookies, page: URL) {
    this.#jar = jar;
    this.#page = page;
  }

  /** Gives the browser the cookies that a script may read. */
  async lendTo(context: BrowserContext): Promise<void> {
    this.#context = context;
    const pairs = pairsIn(await this.#jar.headerFor(this.#page, { http: false }));
    const adding = pairs.map((pair) => {
      const [name = '', ...value] = pair.split('=');
      this.#known.add(pair);
      return context.addCookies([{ name, value: value.join('='), url: `${this.#page.origin}/` }]);
    });
    // Chromium refuses some cookies that the jar takes.
    await Promise.allSettled(adding);
  }

  noteAnswer(headers: ResponseHeaders): void {
    for (const cookie of [headers['set-cookie'] ?? []].flat()) this.#known.add(cookie.replace(/;.*/, '').trim());
  }

  /** Takes what scripts have written into the jar, if the browser's own Cookie header shows any. */
  async noteRequest(cookieHeader = ''): Promise<void> {
    if (pairsIn(cookieHeader).some((pair) => !this.#known.has(pair))) await this.collect();
  }

  async collect(): Promise<void> {
    const site = registrableDomain(this.#page.hostname);
    for (const cookie of (await this.#context?.cookies().catch(() => [])) ?? []) {
      const pair = `${cookie.name}=${cookie.value}`;
      const host = cookie.domain.replace(/^\./, '');
      if (this.#known.has(pair) || registrableDomain(host) !== site) continue;
      if (!cookie.httpOnly) await this.#jar.receive(new URL(`${this.#page.protocol}//${host}`), [toSetCookie(cookie)]);
      this.#known.add(pair);
    }
  }
}
