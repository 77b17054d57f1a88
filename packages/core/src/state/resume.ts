import { CrawlError } from '@mannerly/fetcher';
import type { Counts, Store } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import { failureLabels, label } from '../labels.js';
import type { Settings } from '../options.js';
import type { Summary } from '../summary.js';
import { isStuck, type Standing, setStanding, standingOf } from './standing.js';

/** How a run relates to what its state holds. */
interface Resumption {
  store: Store;
  settings: Settings;
  /** Names what the rows hold. Rows of two shapes must not end up in one output. */
  shape: string;
}

/** `retry` fetches the state's failed URLs alone. */
export type Mode = 'crawl' | 'retry';

/** Decides whether the run goes on with the state's round or starts the next. */
export async function beginRun({ store, settings, shape }: Resumption, mode: Mode): Promise<void> {
  // The purpose is part of the shape, since a page that a site gave for one purpose may be reserved from another.
  const purpose = settings.purpose ? ` for ${settings.purpose}` : '';
  const fullShape = `${settings.maxDepth === 0 ? 'list' : 'crawl'}${purpose} ${shape}`;
  const counts = await store.counts();
  if (mode === 'retry' && counts.claimed > 0) {
    throw new CrawlError('ERR_STATE_REFUSED', 'Other workers are still crawling. Retry when they have finished.');
  }
  const isReshaped = (counts.lastKept > 0 || counts.claimed > 0) && fullShape !== (await store.notes.get('shape'));
  const standing = await standingOf(store);
  const mayStartRound = mode === 'crawl' && settings.refresh && counts.claimed === 0;
  const startsRound = mayStartRound && (isReshaped || standing !== 'unfinished');
  if (isReshaped && !startsRound) {
    const remedy = 'Use the same ones, start over with `refresh`, or name another `state`.';
    throw new CrawlError(
      'ERR_STATE_REFUSED',
      `The state holds rows that were made with other options or selectors. ${remedy}`,
    );
  }
  if (isReshaped) await dropPages(store);
  if (startsRound) {
    await store.beginRound();
    await store.notes.put('delivered', counts.lastKept);
  }
  // The notes come last, so that a kill before them makes the same command decide the same again.
  await store.notes.put('shape', fullShape);
  if (mode === 'retry') {
    await setStanding(store, standing === 'finished' ? 'retrying' : standing);
    await store.retry(failureLabels(counts), label('skip', 'deferred'));
  } else if (startsRound || standing === 'retrying') {
    await setStanding(store, 'unfinished');
  } else {
    // A run that only writes the output must not make an ended round look unfinished to a refresh.
    await setStanding(store, standing, counts);
  }
}

/** Marks every page as gone, by a round that fetches nothing. */
async function dropPages(store: Store): Promise<void> {
  await store.beginRound();
  await store.endRound();
}

/**
 * Ends the round if the run has completed it. Returns any new standing, which is to be noted only once the outputs are
 * written: a refresh after a kill must not start the next round while this one's changes are still untold.
 */
export async function endRun(
  store: Store,
  mode: Mode,
  summary: Summary,
  before: Counts,
): Promise<Standing | undefined> {
  const standing = await standingOf(store);
  const { pages, labels, round } = await store.counts();
  // Another worker has begun the next round meanwhile.
  if (round !== before.round) return undefined;
  // A retry reads no seeds, so it cannot tell that a crawl is complete. Nor can a run that was given none.
  const sawSeeds = mode === 'crawl' ? Object.keys(labels).length > 0 : standing === 'retrying';
  if (!sawSeeds) return undefined;
  if (summary.complete) {
    await store.endRound();
    return 'finished';
  }
  const hasRunOut = mode === 'crawl' && !summary.stopped && pages > 0;
  return hasRunOut && (await isStuck(store, before.lastKept)) ? 'stuck' : undefined;
}

/** Does nothing if another worker has begun the next round meanwhile. */
export async function noteStanding(store: Store, standing: Standing, round: number): Promise<void> {
  if ((await store.counts()).round === round) await setStanding(store, standing);
}

/** Queues the links that earlier runs left out and that this run's wider settings or new seeds let in. */
export async function widenReach(
  store: Store,
  settings: Settings,
  admission: Admission,
  hasNewRoots: boolean,
): Promise<void> {
  const { scope, include, exclude, maxDepth } = settings;
  const reach = JSON.stringify([scope, include.map(String), exclude.map(String), maxDepth]);
  if (!hasNewRoots && reach === (await store.notes.get('reach'))) return;
  const labels = (['scope', 'excluded', 'depth'] as const).map((reason) => label('skip', reason));
  for await (const left of store.unfetched({ queued: false, labels })) {
    const admitted = left.filter(
      ({ request }) => !admission.isTooDeep(request.depth) && !admission.refusal(new URL(request.url)),
    );
    await store.add(admitted.map(({ request }) => ({ request })));
  }
  await store.notes.put('reach', reach);
}
