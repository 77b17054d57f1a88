import { Latch } from '@mannerly/scheduler';

/** A page that some request in hand is at. */
export class Spot {
  readonly key: string;
  holders = 0;
  /** A request has ended here, so any other that does is a duplicate. */
  landed = false;
  /** A request for it is out. Others wait to see whether it lands. */
  busy = false;
  readonly freed = new Latch();

  constructor(key: string) {
    this.key = key;
  }
}

/**
 * The pages that one host's requests are at, from the moment they are taken until they are committed.
 * The store knows of a landing only after that, so the two together leave no moment in which a page could land twice.
 */
export class Landings {
  readonly #spots = new Map<string, Spot>();

  hold(key: string): Spot {
    const spot = this.#spots.get(key) ?? new Spot(key);
    if (spot.holders++ === 0) this.#spots.set(key, spot);
    return spot;
  }

  release(spot: Spot): void {
    if (--spot.holders === 0) this.#spots.delete(spot.key);
  }
}
