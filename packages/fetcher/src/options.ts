import { ENGINE_NAMES, type EngineName, productToken } from '@mannerly/robots';
import { type HostLimits, hostName } from '@mannerly/scheduler';
import * as z from 'zod/mini';
import manifest from '../../../package.json' with { type: 'json' };
import { callback, duration, expect, oneOf, or, timeLimit, wholeNumber } from './check.js';
import { CrawlError } from './errors.js';
import type { ProxyOption } from './proxy-choice.js';
import { PURPOSES, type Purpose } from './purpose.js';
import { httpUrl } from './redirect.js';
import type { Resolve } from './resolver.js';
import { PROXY_URL, parseProxy } from './route.js';
import { type SigningOptions, signingSchema } from './signing.js';
import { isCertificate, type Pem } from './tls.js';

export interface HostOptions {
  delayMs?: number;
  hostConcurrency?: number;
  /** Sent to this host alone. */
  headers?: Record<string, string>;
}

/** The options of everything that fetches. */
export interface DoorOptions {
  /** Sent with every request. Default `mannerly/VERSION`; name your own bot and give a URL for contact. */
  userAgent?: string;
  /** The name to look for in robots.txt. Default: the product name in `userAgent`. */
  robotsToken?: string;
  /** Whose reading of robots.txt to follow. Default `polite`. */
  engine?: EngineName;
  /** robots.txt text to use instead of fetching it, by origin: for sites that you own or have leave to use. */
  robots?: Record<string, string | Uint8Array>;
  /** The least time from the end of a host's answer to its next request. Default 1000. */
  delayMs?: number;
  /** Requests open at once to one host, unless it states a gap. Default 1. */
  hostConcurrency?: number;
  /** Overrides by hostname. */
  hosts?: Record<string, HostOptions>;
  /** Requests open at once over all hosts. Default 1024, or what the open-file limit allows. */
  concurrency?: number;
  /** A cap over all hosts. Default: none. */
  maxRequestsPerMinute?: number;
  /** A host whose next turn is further off than this is deferred. Default 300000. */
  maxWaitMs?: number;
  /** The time for one request, from connecting to the body's last byte. Default 30000. */
  timeoutMs?: number;
  /** Default 10. */
  maxRedirects?: number;
  /** The size of a decoded body. Default 20 MiB. */
  maxBodyBytes?: number;
  /** Allows loopback and private addresses: everywhere, or for the origins listed. Default false. */
  allowPrivate?: boolean | readonly string[];
  /** If given, only these domains and their subdomains are contacted, at any hop. */
  allowedDomains?: readonly string[];
  /** What the content is for. What a site reserves from that use is refused. Default: none, and nothing is. */
  purpose?: Purpose;
  /** Signs every request by Web Bot Auth, so that a site can tell who sent it. */
  signing?: SigningOptions;
  /** Replaces DNS. Its answers still pass the address guard. */
  resolver?: Resolve;
  /**
   * The URL of an HTTP or HTTPS proxy, a list to take in turn, a function asked at each hop, or `false` for none.
   * Default: what `http_proxy`, `https_proxy` and `no_proxy` say.
   */
  proxy?: ProxyOption;
  /** Certificates in PEM form to trust besides the usual roots, for sites and proxies alike. */
  ca?: Pem | readonly Pem[];
}

type WithoutDefault = 'maxRequestsPerMinute' | 'resolver' | 'allowedDomains' | 'purpose' | 'signing' | 'proxy' | 'ca';
export type DoorSettings = Required<Omit<DoorOptions, WithoutDefault>> & Pick<DoorOptions, WithoutDefault>;

const isHeaderValue = (value: unknown) => typeof value === 'string' && !/[^\t\x20-\x7e\x80-\xff]/.test(value);
const isOrigin = (value: unknown) => typeof value === 'string' && httpUrl(value)?.pathname === '/';
const isProxyList = (urls: unknown[]) => urls.length > 0 && urls.every(parseProxy);
const toOrigin = (origin: string) => new URL(origin).origin;

/** The door writes these itself. */
export const OWN_HEADERS =
  /^(?:user-agent|proxy-authorization|host|connection|keep-alive|content-length|transfer-encoding|upgrade|expect)$/i;

function mapKeys<T>(record: Record<string, T>, change: (key: string) => string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [change(key), value]));
}

function keyed<Value extends z.ZodMiniType>(
  key: z.ZodMiniType<string, string>,
  value: Value,
  change: (key: string) => string,
) {
  return z.pipe(
    z.record(key, value),
    z.transform((record) => mapKeys(record, change)),
  );
}

export const headersSchema = keyed(
  expect<string>(
    'a header name other than Host, Connection and the like (User-Agent is set by `userAgent`, Proxy-Authorization by `proxy`)',
    (name) => /^[\w!#$%&'*+.^`|~-]+$/.test(String(name)) && !OWN_HEADERS.test(String(name)),
  ),
  expect<string>('one line of Latin-1 text', isHeaderValue),
  (name) => name.toLowerCase(),
);

const hostnameSchema = expect<string>(
  'a hostname such as example.com',
  (name) => typeof name === 'string' && /^(?:[^/:*@.][^/:*@]*|\[.+\])$/.test(name) && isOrigin(`http://${name}`),
);
const toHostname = (name: string) => new URL(`http://${name}`).hostname;

const hostsSchema = keyed(
  hostnameSchema,
  z.partial(z.strictObject({ delayMs: duration, hostConcurrency: wholeNumber(1), headers: headersSchema })),
  (name) => hostName(toHostname(name)),
);

export const doorShape = {
  userAgent: or(
    expect<string>('one line of Latin-1 text', (value) => isHeaderValue(value) && String(value).trim() !== ''),
    `mannerly/${manifest.version}`,
  ),
  robotsToken: z.optional(
    expect<string>('a name such as FooBot', (value) => typeof value === 'string' && /^[\w.-]+$/.test(value)),
  ),
  engine: or(oneOf(ENGINE_NAMES), 'polite'),
  robots: or(
    keyed(
      expect<string>('an origin such as https://example.com', isOrigin),
      expect<string | Uint8Array>(
        'the text of a robots.txt',
        (value) => typeof value === 'string' || value instanceof Uint8Array,
      ),
      toOrigin,
    ),
    {},
  ),
  delayMs: or(duration, 1000),
  hostConcurrency: or(wholeNumber(1), 1),
  hosts: or(hostsSchema, {}),
  concurrency: or(wholeNumber(1), 1024),
  maxRequestsPerMinute: z.optional(
    expect<number>('a number above 0', (value) => typeof value === 'number' && value > 0),
  ),
  maxWaitMs: or(duration, 300_000),
  timeoutMs: or(timeLimit, 30_000),
  maxRedirects: or(wholeNumber(0), 10),
  maxBodyBytes: or(wholeNumber(1), 20 * 1024 * 1024),
  allowPrivate: or(
    z.pipe(
      expect<boolean | readonly string[]>(
        'true, false or a list of origins such as http://localhost:3000',
        (value) => typeof value === 'boolean' || (Array.isArray(value) && value.every(isOrigin)),
      ),
      z.transform((value) => (typeof value === 'boolean' ? value : value.map(toOrigin))),
    ),
    false,
  ),
  allowedDomains: z.optional(z.readonly(z.array(z.pipe(hostnameSchema, z.transform(toHostname))))),
  purpose: z.optional(oneOf(PURPOSES)),
  signing: z.optional(signingSchema),
  resolver: z.optional(callback<Resolve>()),
  proxy: z.optional(
    expect<ProxyOption>(
      `${PROXY_URL}, a list of one or more, a function or false`,
      (value) => value === false || typeof value === 'function' || isProxyList([value].flat()),
    ),
  ),
  ca: z.optional(
    expect<Pem | readonly Pem[]>('the content of a PEM certificate file, or a list of them', (value) =>
      [value].flat().every(isCertificate),
    ),
  ),
};

/** Fills in the one default that depends on another option. */
export function withRobotsToken<Checked extends { userAgent: string; robotsToken?: string }>(checked: Checked) {
  const robotsToken = checked.robotsToken ?? productToken(checked.userAgent);
  if (robotsToken) return { ...checked, robotsToken };
  throw new CrawlError(
    'ERR_INVALID_OPTION',
    '`userAgent` names no product to look for in robots.txt. Set `robotsToken`.',
  );
}

export function hostLimits(settings: DoorSettings, host: string): HostLimits {
  const own = settings.hosts[host];
  return {
    delayMs: own?.delayMs ?? settings.delayMs,
    hostConcurrency: own?.hostConcurrency ?? settings.hostConcurrency,
  };
}
