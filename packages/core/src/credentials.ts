import { unescape as percentDecode } from 'node:querystring';
import { CrawlError, type HostOptions, isShareable, shareableOf } from '@mannerly/fetcher';
import { hostName } from '@mannerly/scheduler';
import { siteOf } from './url/scope.js';

type Headers = Record<string, string>;

const ONE_HOST_ONLY = ['authorization', 'cookie'];

/** Decides which of the user's headers an origin may see. */
export class Credentials {
  readonly #headers: Headers;
  readonly #shareable: Headers;
  readonly #hosts: Record<string, HostOptions>;
  readonly #hasSecrets: boolean;
  /** The seeds' own origins, as scheme and site, each with the Authorization that its URL held. */
  readonly #trusted = new Map<string, Headers>();
  /** Hosts with headers of their own that a seed names. */
  readonly #seededHosts = new Set<string>();
  #firstHost: string | undefined;

  constructor({ headers, hosts }: { headers: Headers; hosts: Record<string, HostOptions> }) {
    this.#headers = headers;
    this.#shareable = shareableOf(headers);
    this.#hosts = hosts;
    this.#hasSecrets = !Object.keys(headers).every(isShareable);
  }

  /** `seed` still holds its user name and password, if it had any. */
  trust(seed: URL): void {
    const host = hostName(seed.hostname);
    this.#firstHost ??= host;
    const misplaced = host !== this.#firstHost && ONE_HOST_ONLY.find((name) => name in this.#headers);
    if (misplaced) {
      throw new CrawlError(
        'ERR_INVALID_OPTION',
        `The ${misplaced} header would go to both ${this.#firstHost} and ${host}. Give it for one host, with \`hosts\`.`,
      );
    }

    const { username, password } = seed;
    const login = (username || password) && Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
    if (this.#hosts[host]?.headers) this.#seededHosts.add(host);
    else if (!login && !this.#hasSecrets) return;
    for (const scheme of new Set([seed.protocol, 'https:'])) {
      const origin = scheme + siteOf(seed);
      this.#trusted.set(origin, login ? { authorization: `Basic ${login}` } : (this.#trusted.get(origin) ?? {}));
    }
  }

  headersFor(url: URL): Headers {
    const host = hostName(url.hostname);
    const forHost = this.#hosts[host]?.headers;
    const login = this.#trusted.size > 0 && this.#trusted.get(url.protocol + siteOf(url));
    if (login) return { ...this.#headers, ...forHost, ...login };
    // A seeded host's headers go to its trusted origins alone, so no link can take them to plain http or another port.
    return forHost && !this.#seededHosts.has(host) ? { ...this.#shareable, ...forHost } : this.#shareable;
  }
}

/** A queued request is written to the state whole, and credentials must never be. */
export function refuseStoredSecrets({ headers = {} }: { headers?: Headers }, { state }: { state?: string }): void {
  const secret = state && ONE_HOST_ONLY.find((name) => name in headers);
  if (!secret) return;
  const remedy = 'Give it in `headers` or `hosts`, or add it in a middleware.';
  throw new CrawlError('ERR_INVALID_REQUEST', `A request's ${secret} header would be written to the state. ${remedy}`);
}
