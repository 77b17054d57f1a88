import type { Domain } from './domain.js';
import { Host } from './host.js';
import { registrableDomain } from './host-name.js';
import type { HostLimits } from './pace.js';
import type { HostRecords } from './records.js';

const SWEEP_MARGIN = 1024;

export interface HostTableOptions {
  records: HostRecords;
  limitsFor(host: string): HostLimits;
  newDomain(): Domain;
}

/** The hosts that are in memory. Idle ones move out to the records, so memory follows the work in hand. */
export class HostTable {
  readonly #options: HostTableOptions;
  readonly #hosts = new Map<string, Host>();
  readonly #loading = new Map<string, Promise<void>>();
  readonly #domains = new Map<string, Domain>();
  #sweepAtSize = SWEEP_MARGIN;

  constructor(options: HostTableOptions) {
    this.#options = options;
  }

  get(name: string): Host | undefined {
    return this.#hosts.get(name);
  }

  all(): Iterable<Host> {
    return this.#hosts.values();
  }

  load(name: string): Promise<void> {
    const loading = this.#loading.get(name) ?? this.#read(name).finally(() => this.#loading.delete(name));
    this.#loading.set(name, loading);
    return loading;
  }

  async #read(name: string): Promise<void> {
    if (this.#hosts.size + this.#domains.size >= this.#sweepAtSize) await this.#sweep();
    const stored = await this.#options.records.get('pace', name);
    const domainName = registrableDomain(name);
    const domain = this.#domains.get(domainName) ?? this.#options.newDomain();
    this.#domains.set(domainName, domain);
    domain.members++;
    this.#hosts.set(name, new Host(name, domain, this.#options.limitsFor(name), stored, Date.now()));
  }

  save(host: Host): Promise<void> {
    host.stored = this.#options.records.put('pace', host.name, { ...host.pace });
    // A failed write is not lost: the host's next turn awaits it.
    host.stored.catch(() => {});
    return host.stored;
  }

  /** Stores an idle host's exact pace and forgets it. */
  async retire(host: Host): Promise<void> {
    if (!host.isIdle) return;
    this.#hosts.delete(host.name);
    host.domain.members--;
    if (!host.pace.inUse) return;
    host.pace.inUse = false;
    await this.save(host);
  }

  async retireIdle(): Promise<void> {
    await Promise.all([...this.#hosts.values()].map((host) => this.retire(host)));
  }

  async #sweep(): Promise<void> {
    const retired = this.retireIdle();
    const now = Date.now();
    for (const [name, domain] of this.#domains) if (domain.isUnused(now)) this.#domains.delete(name);
    this.#sweepAtSize = 2 * (this.#hosts.size + this.#domains.size) + SWEEP_MARGIN;
    await retired;
  }
}
