import { CrawlError } from '@mannerly/fetcher';
import type { Counts, Store } from '@mannerly/scheduler';
import type { Admission } from '../admission.js';
import { failureLabels, label } from '../labels.js';
import type { Settings } from '../options.js';

/** How a run relates to what its state holds. */
export interface Resumption {
  store: Store;
  settings: Settings;
  /** Names what the rows hold. Rows of two shapes must not end up in one output. */
  shape: string;
}

/** `stuck` means that a run found nothing to do but URLs that are still deferred. */
type Standing = 'unfinished' | 'stuck' | 'finished';

export async function standingOf(store: Store): Promise<Standing> {
  return (await store.notes.get<Standing>('standing')) ?? 'unfinished';
}

/** Decides whether the run goes on with the state's round or starts the next. */
export async function beginRun({ store, settings, shape }: Resumption, mode: 'crawl' | 'retry'): Promise<void> {
  const fullShape = `${settings.maxDepth === 0 ? 'list' : 'crawl'} ${shape}`;
  const counts = await store.counts();
  const isReshaped = counts.lastKept > 0 && fullShape !== (await store.notes.get('shape'));
  const startsRound =
    mode === 'crawl' && settings.refresh && (isReshaped || (await standingOf(store)) !== 'unfinished');
  if (isReshaped && !startsRound) {
    const remedy = 'Use the same ones, start over with `refresh`, or name another `state`.';
    throw new CrawlError(
      'ERR_STATE_REFUSED',
      `The state holds rows that were made with other options or selectors. ${remedy}`,
    );
  }
  if (startsRound) await store.beginRound();
  await store.notes.put('shape', fullShape);
  await store.notes.put('standing', 'unfinished');
  if (mode === 'retry') await store.retry(failureLabels(counts), label('skip', 'deferred'));
}

/** One host that stays down must not keep a daily job from ever starting its next round. */
export async function endRun(
  store: Store,
  outcome: { complete: boolean; stopped: boolean },
  before: Counts,
): Promise<void> {
  const { pages } = await store.counts();
  if (outcome.complete) await store.endRound();
  const isStuck = !outcome.stopped && pages === before.pages && pages > 0;
  await store.notes.put('standing', outcome.complete ? 'finished' : isStuck ? 'stuck' : 'unfinished');
}

/** Queues the links that earlier runs left out and that this run's wider settings let in. */
export async function widenReach(store: Store, settings: Settings, admission: Admission): Promise<void> {
  const { scope, include, exclude, maxDepth } = settings;
  const reach = JSON.stringify([scope, include.map(String), exclude.map(String), maxDepth]);
  if (reach === (await store.notes.get('reach'))) return;
  const labels = (['scope', 'excluded', 'depth'] as const).map((reason) => label('skip', reason));
  for await (const left of store.unfetched({ queued: false, labels })) {
    const admitted = left.filter(
      ({ request }) => !admission.isTooDeep(request.depth) && !admission.refusal(new URL(request.url)),
    );
    await store.add(admitted.map(({ request }) => ({ request })));
  }
  await store.notes.put('reach', reach);
}
