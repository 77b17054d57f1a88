import { abortable } from '@mannerly/fetcher';
import PQueue from 'p-queue';
import { Chromium } from './chromium.js';
import type { Install } from './install.js';

export interface Lease {
  chromium: Chromium;
  end(): Promise<void>;
}

/** Lends browsers, first come first served. One is started when none is idle, which also replaces the dead. */
export class Pool {
  readonly #install: Install;
  readonly #idleMs: number;
  readonly #slots: PQueue;
  readonly #idle = new Map<Chromium, NodeJS.Timeout>();
  readonly #closing = new Set<Promise<void>>();

  constructor(install: Install, size: number, idleMs: number) {
    this.#install = install;
    this.#idleMs = idleMs;
    this.#slots = new PQueue({ concurrency: size });
  }

  async lease(signal: AbortSignal | undefined): Promise<Lease> {
    const slot = new Promise<() => void>((grant) => this.#slots.add(() => new Promise<void>((free) => grant(free))));
    try {
      const free = await abortable(slot, signal);
      const chromium = this.#takeIdle() ?? (await Chromium.launch(this.#install));
      return { chromium, end: () => this.#takeBack(chromium).finally(free) };
    } catch (error) {
      slot.then((free) => free());
      throw error;
    }
  }

  #takeIdle(): Chromium | undefined {
    for (const [chromium, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(chromium);
      if (chromium.isAlive) return chromium;
    }
    return undefined;
  }

  async #takeBack(chromium: Chromium): Promise<void> {
    await chromium.clear();
    if (!chromium.isAlive) return;
    this.#idle.set(
      chromium,
      setTimeout(() => this.#retire(chromium), this.#idleMs),
    );
  }

  #retire(chromium: Chromium): void {
    clearTimeout(this.#idle.get(chromium));
    this.#idle.delete(chromium);
    const closed = chromium.close().finally(() => this.#closing.delete(closed));
    this.#closing.add(closed);
  }

  /** Waits for the leases that are out, and then for every browser to exit. */
  async close(): Promise<void> {
    await this.#slots.onIdle();
    for (const chromium of this.#idle.keys()) this.#retire(chromium);
    await Promise.all(this.#closing);
  }
}
