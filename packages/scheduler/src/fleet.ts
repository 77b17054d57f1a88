import type { Pace } from './pace.js';

/** Where a scheduler keeps the pace of the hosts that it is not using. */
export interface PaceBook {
  /** Resolves once the host is this process's alone. */
  take(host: string): Promise<Pace | undefined>;
  save(host: string, pace: Pace): Promise<void>;
  /** With no pace, what is stored stands. */
  giveBack(host: string, pace: Pace | undefined): Promise<void>;
}

/** This process's place among others that share its records. All that it holds, it holds under one lease. */
export interface Fleet {
  readonly paces: PaceBook;
  /** Whether the lease still stands. If it has run out unnoticed, as in a stall, `lapse` fires before this returns. */
  isCurrent(): boolean;
  /** `lapse`: nothing is held any more. `beat` comes several times a second, with the hosts that others wait for. */
  on(event: 'lapse', listener: () => void): unknown;
  on(event: 'beat', listener: (wanted: ReadonlySet<string>) => void): unknown;
}
