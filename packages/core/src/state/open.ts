import { fleetOptionsOf, type StateOptions } from '@mannerly/fetcher';
import {
  openState,
  openTemporaryStore,
  type StateAccess,
  type Store,
  StoreError,
  stateLabel,
} from '@mannerly/scheduler';
import { causedBy } from '../caused-by.js';

/** Runs `work` on the crawl's store, and gives the store's faults our codes. */
export async function withStore<T>(
  options: StateOptions & { maxPages?: number },
  access: StateAccess['access'],
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const { state, maxPages = Infinity } = options;
  const fleetOptions = fleetOptionsOf(options);
  const name = state ? stateLabel(state) : 'in the temporary folder';
  const opening = state ? openState(state, { ...fleetOptions, access, maxPages }) : openTemporaryStore({ maxPages });
  const store = await opening.catch((cause) => {
    const isDisksFault = /disk I\/O|disk is full|ENOSPC|EDQUOT/.test(cause.message);
    throw causedBy(isDisksFault ? 'ERR_STATE' : 'ERR_STATE_REFUSED', `The state ${name} cannot be used`, cause);
  });
  try {
    return await work(store).finally(() => store.close());
  } catch (cause) {
    if (!(cause instanceof StoreError)) throw cause;
    const error = causedBy('ERR_STATE', `The state ${name} cannot be read or written`, cause);
    if (state) error.message += ' What was committed is safe: put that right, and run the crawl again.';
    throw error;
  }
}

/** For what no two workers may do at once, such as beginning a round, or writing a file that both of them name. */
export function alone<T>(store: Store, work: () => Promise<T>): Promise<T> {
  return store.crew?.alone(work) ?? work();
}

/** Runs `work` alone, on a store that stands still while it is read. */
export function readAlone(store: Store, where: StateOptions, work: (still: Store) => Promise<void>): Promise<void> {
  if (!store.crew) return work(store);
  return store.crew.alone(async () => {
    const { revising, queued, taken } = await store.counts();
    // A snapshot does not outlast a restart of the database, so it is taken only while others may commit.
    return revising || queued + taken > 0 ? withStore(where, 'read', work) : work(store);
  });
}
