import type { Counts, Discovery } from '@mannerly/scheduler';

const BATCH = 1000;
/** An endless source of seeds is read no further ahead than this. */
const MAX_QUEUED = 1_000_000;

/** The part of the crawl loop that seeds go into. */
export interface Hopper {
  readonly counts: Counts;
  readonly isStopping: boolean;
  readonly rounds: { wait(): Promise<void> };
  add(found: Discovery[]): Promise<void>;
}

export async function feedList<Seed>(
  seeds: readonly Seed[],
  add: (batch: Seed[]) => Promise<void>,
  loop: Hopper,
): Promise<void> {
  for (let start = 0; start < seeds.length && !loop.isStopping; start += BATCH) {
    if (start > 0) await new Promise(setImmediate);
    await add(seeds.slice(start, start + BATCH));
  }
}

/** Reads seeds as they come, and no further than the page limit can use. */
export async function feedStream<Seed>(
  seeds: Iterable<Seed> | AsyncIterable<Seed>,
  admit: (seed: Seed) => Discovery,
  add: (batch: Discovery[]) => Promise<void>,
  loop: Hopper,
  maxPages: number,
): Promise<void> {
  const batch: Discovery[] = [];
  let adding = Promise.resolve();
  const room = () => {
    const { queued, taken, pages } = loop.counts;
    return Math.min(BATCH, MAX_QUEUED - queued, maxPages - pages - taken - queued);
  };

  for await (const seed of seeds) {
    if (batch.push(admit(seed)) === 1) {
      // A source that pauses must not hold back the seeds that it has given.
      adding = adding
        .then(() => new Promise(setImmediate))
        .then(() => (loop.isStopping ? undefined : add(batch.splice(0))));
      adding.catch(() => {});
    }
    if (batch.length >= room()) await adding;
    while (room() <= 0 && !loop.isStopping && loop.counts.pages < maxPages) await loop.rounds.wait();
    if (loop.isStopping || loop.counts.pages >= maxPages) break;
  }
  await adding;
}
