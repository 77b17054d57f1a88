import { LRUCache } from 'lru-cache';
import { CrawlError, withoutLogin } from './errors.js';
import type { AddressGuard } from './guard.js';
import { PROXY_URL, type ProxyServer, parseProxy } from './route.js';

const REMEMBERED_ORIGINS = 10_000;

/** Gives the URL of the proxy for one hop, or `undefined` to go direct. */
export type ProxyFunction = (url: URL) => string | undefined | Promise<string | undefined>;
export type ProxyOption = string | readonly string[] | ProxyFunction | false;

export type ChooseProxy = (url: URL) => Promise<ProxyServer | undefined>;

/** Nothing, if every hop goes direct. */
export function proxyChooser(option: ProxyOption | undefined, guard: AddressGuard): ChooseProxy | undefined {
  if (option === false) return undefined;
  if (option === undefined) return fromEnvironment(guard);
  return typeof option === 'function' ? fromFunction(option) : inRotation([option].flat());
}

function inRotation(urls: string[]): ChooseProxy {
  const proxies = urls.map(parseProxy);
  let requests = 0;
  return async () => proxies[requests++ % proxies.length];
}

function fromFunction(choose: ProxyFunction): ChooseProxy {
  return async (url) => {
    let answer: unknown;
    try {
      // A copy, since robots.txt has been asked about the original.
      answer = await choose(new URL(url));
    } catch (cause) {
      throw new CrawlError('ERR_PROXY', `The \`proxy\` function failed: ${withoutLogin(String(cause))}`, { cause });
    }
    const proxy = parseProxy(answer);
    if (proxy || answer === undefined) return proxy;
    throw new CrawlError('ERR_PROXY', `The \`proxy\` function must give undefined or ${PROXY_URL}.`);
  };
}

function proxyInEnvironment(scheme: string): ProxyServer | undefined {
  const names = [`${scheme}_proxy`, 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  const name = names.find((candidate) => process.env[candidate]);
  if (!name) return undefined;
  const value = String(process.env[name]);
  const proxy = parseProxy(value.includes('://') ? value : `http://${value}`);
  if (proxy) return proxy;
  throw new CrawlError(
    'ERR_INVALID_OPTION',
    `The environment variable ${name} must be ${PROXY_URL}. Change it, or set \`proxy\`.`,
  );
}

function fromEnvironment(guard: AddressGuard): ChooseProxy | undefined {
  const [http, https] = ['http', 'https'].map(proxyInEnvironment);
  if (!http && !https) return undefined;
  const library = import('proxy-from-env');
  const isLocal = new LRUCache<string, Promise<boolean>>({
    max: REMEMBERED_ORIGINS,
    memoMethod: (origin) => guard.allowsAsLoopback(new URL(origin)),
  });
  return async (url) => {
    // The library is asked only about no_proxy: it would speak TLS to a bare `host:port` in https_proxy.
    if (!(await library).getProxyForUrl(url.href)) return undefined;
    // A proxy's loopback is another machine's.
    if (await isLocal.memo(url.origin)) return undefined;
    return url.protocol === 'https:' ? https : http;
  };
}
