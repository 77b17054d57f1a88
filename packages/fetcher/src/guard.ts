import { isIP } from 'node:net';
import { isPublicAddress } from './address.js';
import { CrawlError } from './errors.js';
import { NameResolver, type Resolve } from './resolver.js';

const NO_SUCH_NAME = new Set(['ENOTFOUND', 'ENODATA', 'EBADNAME']);

/** Decides which addresses an origin may be dialled at. */
export class AddressGuard {
  readonly #resolver = new NameResolver();
  readonly #resolve: Resolve;
  readonly #privateOrigins: true | Set<string>;

  constructor(allowPrivate: boolean | readonly string[], resolve: Resolve | undefined) {
    this.#resolve = resolve ?? this.#resolver.resolve;
    this.#privateOrigins = allowPrivate === true || new Set(allowPrivate || []);
  }

  /** Resolves the name once. Dialling only what this returns leaves DNS no second answer to cheat with. */
  async addressesOf({ hostname, origin }: URL): Promise<string[]> {
    const name = hostname.replace(/^\[|\]$/g, '');
    const addresses = isIP(name) ? [name] : await this.#lookUp(name);
    if (this.#privateOrigins === true || this.#privateOrigins.has(origin)) return addresses;
    const passed = addresses.filter(isPublicAddress);
    if (passed.length > 0) return passed;
    throw new CrawlError(
      'ERR_ADDRESS_REFUSED',
      `${origin} is at a private or reserved address. If you mean to reach it, allow it with \`allowPrivate\`.`,
    );
  }

  async #lookUp(name: string): Promise<string[]> {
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
