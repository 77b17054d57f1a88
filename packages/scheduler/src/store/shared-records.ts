import { EventEmitter } from 'node:events';
import type { Fleet } from '../fleet.js';
import type { HostRecords } from '../records.js';
import { StoreError } from './database.js';
import { isPostgresUrl, openState } from './open.js';
import type { Store } from './store.js';

/** The host records of a state, which is opened at first use, and again if that fails. */
export function recordsOfState(
  state: string,
  options: { name: string; leaseMs: number },
): HostRecords & { close(): Promise<void> } {
  const events = new EventEmitter();
  let opening: Promise<Store> | undefined;
  let member: Fleet | undefined;

  async function open(): Promise<Store> {
    try {
      const store = await openState(state, { ...options, access: 'records', maxPages: Infinity });
      member = store.records.fleet;
      member?.on('lapse', () => events.emit('lapse'));
      member?.on('beat', (wanted) => events.emit('beat', wanted));
      return store;
    } catch (cause) {
      opening = undefined;
      throw new StoreError((cause as Error).message, { cause });
    }
  }

  async function records(): Promise<HostRecords> {
    opening ??= open();
    return (await opening).records;
  }

  const fleet: Fleet = Object.assign(events, {
    isCurrent: () => member?.isCurrent() ?? false,
    paces: {
      take: async (host) => (await records()).fleet?.paces.take(host),
      save: async (host, pace) => member?.paces.save(host, pace),
      giveBack: async (host, pace) => member?.paces.giveBack(host, pace),
    } satisfies Fleet['paces'],
  });

  return {
    fleet: isPostgresUrl(state) ? fleet : undefined,
    get: async (kind, key) => (await records()).get(kind, key),
    put: async (kind, key, value) => (await records()).put(kind, key, value),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}
