import { type CookieJar, type Cookies, openJar, storeCookies } from './cookies.js';

export function cookiesIn(jar: CookieJar): Cookies {
  return {
    headerFor: async (url) => jar.getCookieString(url.href),
    receive: (url, setCookies) => storeCookies(jar, url, setCookies),
  };
}

/** Cookies that last for one call's redirects. They are parsed only if another hop comes to need them. */
export function cookiesForOneCall(): Cookies {
  const received: [URL, string[]][] = [];
  let jar: CookieJar | undefined;
  return {
    async headerFor(url) {
      for (const [from, setCookies] of received.splice(0)) {
        jar ??= await openJar();
        await storeCookies(jar, from, setCookies);
      }
      return jar?.getCookieString(url.href) ?? '';
    },
    receive: async (url, setCookies) => void received.push([url, setCookies]),
  };
}
