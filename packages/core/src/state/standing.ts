import { type Counts, hostName, type Store } from '@mannerly/scheduler';
import { label } from '../labels.js';

/**
 * Where a state's round stands. A refresh goes on with an `unfinished` round, and after any other begins the next.
 * `stuck`: all that is left is deferred, and waiting for it would keep other hosts from being refreshed.
 * `retrying`: the crawl had finished, and a retry of its failures has not.
 */
export type Standing = 'unfinished' | 'stuck' | 'retrying' | 'finished';

interface Note {
  standing: Standing;
  /** The standing holds only until the crawl has more pages or more open requests than these. */
  until?: { lastKept: number; open: number };
}

const workIn = ({ lastKept, queued, taken }: Counts) => ({ lastKept, open: queued + taken });

export async function standingOf(store: Store): Promise<Standing> {
  const { standing = 'unfinished', until } = (await store.notes.get<Note>('standing')) ?? {};
  if (!until) return standing;
  const { lastKept, open } = workIn(await store.counts());
  return lastKept > until.lastKept || open > until.open ? 'unfinished' : standing;
}

/** With `until`, the round is unfinished again as soon as it has more work than those counts show. */
export function setStanding(store: Store, standing: Standing, until?: Counts): Promise<void> {
  return store.notes.put('standing', { standing, until: until && workIn(until) } satisfies Note);
}

/**
 * Whether a round that has deferred URLs is better ended than gone on with. It is worth going on only if each page kept
 * since `lastKept` is of a host that has more to come, as when one site allows so many pages a day.
 */
export async function isStuck(store: Store, lastKept: number): Promise<boolean> {
  const waiting = new Set<string>();
  for await (const deferred of store.unfetched({ queued: false, labels: [label('skip', 'deferred')] })) {
    for (const { request } of deferred) if (!request.sitemap) waiting.add(request.host);
  }
  let hasGained = false;
  for await (const pages of store.keptPages(lastKept)) {
    if (pages.some(({ url }) => !waiting.has(hostName(new URL(url).hostname)))) return true;
    hasGained ||= pages.length > 0;
  }
  return !hasGained;
}
