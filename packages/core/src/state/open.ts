import { openStateFile, openTemporaryStore, type StateAccess, type Store, StoreError } from '@mannerly/scheduler';
import { causedBy } from '../caused-by.js';

/** Runs `work` on the crawl's store, and gives the store's faults our codes. */
export async function withStore<T>(
  { state, maxPages = Infinity }: { state?: string; maxPages?: number },
  access: StateAccess['access'],
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const name = state ?? 'in the temporary folder';
  const opening = state ? openStateFile(state, { access, maxPages }) : openTemporaryStore({ maxPages });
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
