import type { Domain } from './domain.js';
import type { PaceBook } from './fleet.js';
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

/** With nobody else on the records, every host is there for the taking. */
function unsharedBook(records: HostRecords): PaceBook {
  return {
    take: (host) => records.get('pace', host),
    save: (host, pace) => records.put('pace', host, pace),
    giveBack: async (host, pace) => pace && records.put('pace', host, pace),
  };
}

/** The hosts that are in memory. Idle ones move out to the records, so memory follows the work in hand. */
export class HostTable {
  readonly #options: HostTableOptions;
  readonly #book: PaceBook;
  readonly #hosts = new Map<string, Host>();
  readonly #loading = new Map<string, Promise<void>>();
  readonly #domains = new Map<string, Domain>();
  #sweepAtSize = SWEEP_MARGIN;

  constructor(options: HostTableOptions) {
    this.#options = options;
    this.#book = options.records.fleet?.paces ?? unsharedBook(options.records);
  }

  get size(): number {
    return this.#hosts.size;
  }

  get openReads(): number {
    return this.#loading.size;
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
    const stored = await this.#book.take(name);
    const domainName = registrableDomain(name);
    const domain = this.#domains.get(domainName) ?? this.#options.newDomain();
    this.#domains.set(domainName, domain);
    domain.members++;
    this.#hosts.set(name, new Host(name, domain, this.#options.limitsFor(name), stored, Date.now()));
  }

  holds(host: Host): boolean {
    return this.#hosts.get(host.name) === host;
  }

  save(host: Host): Promise<void> {
    if (!this.holds(host)) return Promise.resolve();
    host.stored = this.#book.save(host.name, { ...host.pace });
    // A failed write is not lost: the host's next turn awaits it.
    host.stored.catch(() => {});
    return host.stored;
  }

  /** Stores an idle host's exact pace and forgets it. */
  async retire(host: Host): Promise<void> {
    if (!host.isIdle || !this.holds(host)) return;
    this.forget(host);
    await this.#book.giveBack(host.name, host.pace.inUse ? { ...host.pace, inUse: false } : undefined);
  }

  forget(host: Host): void {
    this.#hosts.delete(host.name);
    host.domain.members--;
  }

  async retireIdle(idleSince = Infinity): Promise<void> {
    const idle = [...this.#hosts.values()].filter((host) => host.isIdle && host.usedAt <= idleSince);
    await Promise.all(idle.map((host) => this.retire(host)));
  }

  async #sweep(): Promise<void> {
    const now = Date.now();
    const retired = this.retireIdle();
    for (const [name, domain] of this.#domains) if (domain.isUnused(now)) this.#domains.delete(name);
    this.#sweepAtSize = 2 * (this.#hosts.size + this.#domains.size) + SWEEP_MARGIN;
    await retired;
  }
}
