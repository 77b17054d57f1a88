import dns, { Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';

/** Gives the IP addresses of a name. For a name that does not exist, gives none or throws with the code `ENOTFOUND`. */
export type Resolve = (hostname: string) => Promise<string[]>;

const HOSTS_FILE = process.platform === 'win32' ? 'C:\\Windows\\System32\\drivers\\etc\\hosts' : '/etc/hosts';
const ONLY_THE_SYSTEM_KNOWS = /^[^.]+$|\.local(?:host)?$/;
/** How many calls of `lookup` Node runs at once. */
const SYSTEM_LOOKUPS = 2;

/** Asks DNS directly, because the system's resolver takes two names at a time and would throttle a wide crawl. */
export class NameResolver {
  #dns: Resolver | undefined;
  #hostsFile: Promise<Set<string>> | undefined;
  #systemLookups = 0;

  readonly resolve: Resolve = async (hostname) => {
    this.#hostsFile ??= readFile(HOSTS_FILE, 'utf8').then(
      (text) => new Set(text.replace(/#.*/g, '').toLowerCase().split(/\s+/)),
      () => new Set(),
    );
    if (ONLY_THE_SYSTEM_KNOWS.test(hostname) || (await this.#hostsFile).has(hostname)) return this.#askSystem(hostname);
    try {
      return await this.#askDns(hostname);
    } catch (error) {
      // A VPN or a search domain can give the system names that DNS does not have.
      const wasCancelled = (error as NodeJS.ErrnoException).code === 'ECANCELLED';
      if (wasCancelled || this.#systemLookups >= SYSTEM_LOOKUPS) throw error;
      return this.#askSystem(hostname);
    }
  };

  async #askDns(hostname: string): Promise<string[]> {
    if (!this.#dns) {
      this.#dns = new Resolver({ timeout: 3000, tries: 2 });
      this.#dns.setServers(dns.getServers());
    }
    const [v4, v6] = await Promise.allSettled([this.#dns.resolve4(hostname), this.#dns.resolve6(hostname)]);
    const addresses = [v4, v6].flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
    if (addresses.length === 0 && v4.status === 'rejected') throw v4.reason;
    return addresses;
  }

  async #askSystem(hostname: string): Promise<string[]> {
    this.#systemLookups++;
    const found = await dns.lookup(hostname, { all: true }).finally(() => this.#systemLookups--);
    return found.map(({ address }) => address);
  }

  close(): void {
    this.#dns?.cancel();
  }
}
