import type { Host } from './host.js';

const MAX_OPEN_HOSTS = 4;
const MAX_FIRST_CONTACTS = 4;
const CONTACT_WINDOW_MS = 1000;

/** The cap that the hosts of one registrable domain share, since they are often one server. */
export class Domain {
  /** How many of the scheduler's hosts belong here. */
  members = 0;
  readonly #open = new Set<Host>();
  /** When each recent first contact stops counting. Like a gap, that is measured from the end of the answer. */
  readonly #contacts = new Map<Host, number>();
  readonly #parkedKnown = new Set<Host>();
  readonly #parkedNew = new Set<Host>();
  readonly #wake: (host: Host) => void;
  readonly #onTimer: () => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(wake: (host: Host) => void, onTimer: () => void) {
    this.#wake = wake;
    this.#onTimer = onTimer;
  }

  isUnused(now: number): boolean {
    return this.members === 0 && this.#recentContacts(now) === 0;
  }

  /** Lets the host open a turn, or parks it until `wakeNext` finds room. */
  admit(host: Host, now: number): boolean {
    const hasRoom = this.#open.has(host) || this.#open.size < MAX_OPEN_HOSTS;
    const mustWait = !host.contacted && this.#recentContacts(now) >= MAX_FIRST_CONTACTS && !this.#contacts.has(host);
    if (!hasRoom || mustWait) {
      (host.contacted ? this.#parkedKnown : this.#parkedNew).add(host);
      return false;
    }
    this.#open.add(host);
    if (!host.contacted) this.#contacts.set(host, Infinity);
    return true;
  }

  turnEnded(host: Host, now: number): void {
    if (host.openTurns === 0) this.#open.delete(host);
    if (host.openTurns === 0 && !host.contacted) this.#contacts.delete(host);
    if (this.#contacts.get(host) === Infinity) this.#contacts.set(host, now + CONTACT_WINDOW_MS);
  }

  unpark(host: Host): void {
    this.#parkedKnown.delete(host);
    this.#parkedNew.delete(host);
  }

  /** Wakes one parked host if there is room for it. Newcomers go first, as their own cap keeps them few. */
  wakeNext(now: number): void {
    clearTimeout(this.#timer);
    if (this.#open.size >= MAX_OPEN_HOSTS || this.#parkedNew.size + this.#parkedKnown.size === 0) return;
    const newcomerMayGo = this.#parkedNew.size > 0 && this.#recentContacts(now) < MAX_FIRST_CONTACTS;
    const [next] = newcomerMayGo ? this.#parkedNew : this.#parkedKnown;
    if (next) {
      this.unpark(next);
      this.#wake(next);
      return;
    }
    const waitMs = Math.min(CONTACT_WINDOW_MS, Math.min(...this.#contacts.values()) - now + 1);
    this.#timer = setTimeout(() => {
      this.wakeNext(Date.now());
      this.#onTimer();
    }, waitMs);
  }

  #recentContacts(now: number): number {
    for (const [host, endsAt] of this.#contacts) if (endsAt < now) this.#contacts.delete(host);
    return this.#contacts.size;
  }
}
