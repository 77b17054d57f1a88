import { type CookieJar, type Cookies, openJar, storeCookies } from './cookies.js';

export function cookiesIn(jar: CookieJar): Cookies {
  return {
    headerFor: async (url, access) => jar.getCookieString(url.href, access),
    receive: (url, setCookies) => storeCookies(jar, url, setCookies),
  };
}

/** Cookies that last for one call's redirects. They are parsed only if another hop comes to need them. */
export function cookiesForOneCall(): Cookies {
  const received: [URL, string[]][] = [];
  /** A promise, since the subresources of a page ask together. */
  let filled: Promise<CookieJar> | undefined;
  return {
    async headerFor(url, access) {
      for (const [from, setCookies] of received.splice(0)) {
        filled = (filled ?? openJar()).then((jar) => storeCookies(jar, from, setCookies).then(() => jar));
      }
      return (await filled)?.getCookieString(url.href, access) ?? '';
    },
    receive: async (url, setCookies) => void received.push([url, setCookies]),
  };
}
