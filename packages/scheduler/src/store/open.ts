import { StoreError } from './database.js';
import type { FleetAccess } from './postgres/open.js';
import { openStateFile } from './state-file.js';
import type { Store, StoreLimits } from './store.js';

export const isPostgresUrl = (state: string): boolean => /^postgres(?:ql)?:\/\//i.test(state);

/** With an @ past its first / ? or #, part of a password could be taken for the host or the database, and shown. */
const isAmbiguous = (url: string) => /^\w+:\/\/[^/?#]*[/?#].*@/s.test(url);

/** What may be shown of a state. A password can stand in a URL's query too. */
export function stateLabel(state: string): string {
  if (!isPostgresUrl(state)) return state;
  if (isAmbiguous(state)) return 'postgres://…';
  return `postgres://${state.slice(Math.max(state.indexOf('//') + 2, state.lastIndexOf('@') + 1)).split('?', 1)[0]}`;
}

/** Opens a file, or a crawl in the PostgreSQL database at a URL. */
export async function openState(state: string, options: FleetAccess & StoreLimits): Promise<Store> {
  if (!isPostgresUrl(state)) return openStateFile(state, options);
  if (isAmbiguous(state)) throw new StoreError('in a user name or password, write @ / ? # as %40 %2F %3F %23');
  return (await import('./postgres/open.js')).openPostgres(state, options);
}
