import type { FleetAccess } from './postgres/open.js';
import { openStateFile } from './state-file.js';
import type { Store, StoreLimits } from './store.js';

export const isPostgresUrl = (state: string): boolean => /^postgres(?:ql)?:\/\//i.test(state);

/** What may be shown of a state. A password can stand in a URL's query too. */
export function stateLabel(state: string): string {
  if (!isPostgresUrl(state)) return state;
  const place = state.slice(
    Math.max(state.indexOf('//') + 2, state.replace(/[?&]password=.*/s, '').lastIndexOf('@') + 1),
  );
  return `postgres://${place.split('?', 1)[0]}`;
}

/** Opens a file, or a crawl in the PostgreSQL database at a URL. */
export async function openState(state: string, options: FleetAccess & StoreLimits): Promise<Store> {
  return isPostgresUrl(state)
    ? (await import('./postgres/open.js')).openPostgres(state, options)
    : openStateFile(state, options);
}
