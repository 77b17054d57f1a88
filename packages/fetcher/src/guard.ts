import { isIP } from 'node:net';
import { bareHostname, isLoopbackAddress, isPublicAddress } from './address.js';
import { CrawlError } from './errors.js';
import type { DoorSettings } from './options.js';
import { NameResolver, type Resolve } from './resolver.js';

const NO_SUCH_NAME = new Set(['ENOTFOUND', 'ENODATA', 'EBADNAME']);

function refusal({ origin }: URL): CrawlError {
  return new CrawlError(
    'ERR_ADDRESS_REFUSED',
    `${origin} is at a private or reserved address. If you mean to reach it, allow it with \`allowPrivate\`.`,
  );
}

/** Decides which addresses an origin may be dialled at. */
export class AddressGuard {
  readonly #resolver = new NameResolver();
  readonly #resolve: Resolve;
  readonly #privateOrigins: true | Set<string>;
  readonly #allowedDomains: readonly string[] | undefined;

  constructor({
    allowPrivate,
    allowedDomains,
    resolver,
  }: Pick<DoorSettings, 'allowPrivate' | 'allowedDomains' | 'resolver'>) {
    this.#allowedDomains = allowedDomains;
    this.#resolve = resolver ?? this.#resolver.resolve;
    this.#privateOrigins = allowPrivate === true || new Set(allowPrivate || []);
  }

  /** Judged by name alone, so that not even DNS hears of a domain that is not allowed. */
  domainRefusal({ hostname }: URL): CrawlError | undefined {
    if (!this.#allowedDomains) return undefined;
    const name = `.${hostname.replace(/\.$/, '')}`;
    if (this.#allowedDomains.some((domain) => name.endsWith(`.${domain}`))) return undefined;
    return new CrawlError('ERR_ADDRESS_REFUSED', `${hostname} is not within \`allowedDomains\`.`);
  }

  /** Resolves the name once. Dialling only what this returns leaves DNS no second answer to cheat with. */
  async addressesOf(url: URL): Promise<string[]> {
    const addresses = await this.lookUp(url);
    if (this.#mayBePrivate(url)) return addresses;
    const passed = addresses.filter(isPublicAddress);
    if (passed.length > 0) return passed;
    throw refusal(url);
  }

  /** A proxy picks the address itself, so every one must pass. Where any would, the name is left to the proxy. */
  async checkForProxy(url: URL): Promise<void> {
    if (!this.#mayBePrivate(url) && !(await this.lookUp(url)).every(isPublicAddress)) throw refusal(url);
  }

  /** Whether the origin is on this machine, and may be reached there. */
  async allowsAsLoopback(url: URL): Promise<boolean> {
    if (!this.#mayBePrivate(url)) return false;
    return this.lookUp(url).then(
      (addresses) => addresses.every(isLoopbackAddress),
      () => false,
    );
  }

  #mayBePrivate({ origin }: URL): boolean {
    return this.#privateOrigins === true || this.#privateOrigins.has(origin);
  }

  /** Every address of the host, unjudged. */
  async lookUp(url: URL): Promise<string[]> {
    const name = bareHostname(url);
    if (isIP(name)) return [name];
    let addresses: string[] = [];
    try {
      addresses = await this.#resolve(name);
    } catch (error) {
      if (!NO_SUCH_NAME.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
    if (addresses.length === 0) throw new CrawlError('ERR_NAME_NOT_FOUND', `The name ${name} does not exist.`);
    return addresses;
  }

  close(): void {
    this.#resolver.close();
  }
}
