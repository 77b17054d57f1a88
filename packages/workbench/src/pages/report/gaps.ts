import type { Hop } from '@mannerly/core';
import { hostName } from '@mannerly/scheduler';

const MAX_PLOTTED_HOSTS = 200;
const MAX_MEASURED_HOSTS = 200_000;
/** Even, because a full series is halved by pairs. */
const MAX_POINTS = 100;

export interface Gap {
  /** From the end of the host's last answer to this request. Negative where the two overlap. */
  keptMs: number;
  askedMs: number;
}

const tighter = (a: Gap, b: Gap | undefined) => (b && b.keptMs - b.askedMs < a.keptMs - a.askedMs ? b : a);

/** Exact figures for any number of gaps. */
export class GapTally {
  count = 0;
  short = 0;
  overlaps = 0;
  leastMs = Infinity;
  leastAskedMs = Infinity;
  mostAskedMs = 0;

  add({ keptMs, askedMs }: Gap): void {
    this.count++;
    if (keptMs < 0) this.overlaps++;
    else if (keptMs < askedMs) this.short++;
    this.leastMs = Math.min(this.leastMs, Math.max(0, keptMs));
    this.leastAskedMs = Math.min(this.leastAskedMs, askedMs);
    this.mostAskedMs = Math.max(this.mostAskedMs, askedMs);
  }
}

/** A host's gaps in order. Each point is the tightest of `stride` gaps, so thinning can never hide a short one. */
export class HostGaps extends GapTally {
  requests = 0;
  points: Gap[] = [];
  stride = 1;

  override add(gap: Gap): void {
    if (this.count === MAX_POINTS * this.stride) {
      this.points = this.points.flatMap((point, i, all) => (i % 2 === 0 ? tighter(point, all[i + 1]) : []));
      this.stride *= 2;
    }
    const index = Math.floor(this.count / this.stride);
    this.points[index] = tighter(gap, this.points[index]);
    super.add(gap);
  }
}

/** Measures the gap before each request, in bounded memory. */
export class GapLog {
  readonly overall = new GapTally();
  readonly plotted = new Map<string, HostGaps>();
  requests = 0;
  /** Requests to hosts past the limit. */
  unmeasured = 0;
  readonly #lastEnds = new Map<string, number | undefined>();

  get hosts(): number {
    return this.#lastEnds.size;
  }

  add({ url, startedAt, endedAt, gapMs }: Hop): void {
    this.requests++;
    const name = hostName(new URL(url).hostname);
    if (!this.#lastEnds.has(name) && !this.#admit(name)) {
      this.unmeasured++;
      return;
    }
    const host = this.plotted.get(name);
    if (host) host.requests++;
    // robots.txt stands outside the pace: no gap comes before it or after it.
    if (gapMs === undefined) return;

    const lastEnd = this.#lastEnds.get(name);
    this.#lastEnds.set(name, endedAt);
    if (lastEnd === undefined) return;
    const gap = { keptMs: startedAt - lastEnd, askedMs: gapMs };
    this.overall.add(gap);
    host?.add(gap);
  }

  #admit(name: string): boolean {
    if (this.hosts === MAX_MEASURED_HOSTS) return false;
    if (this.hosts < MAX_PLOTTED_HOSTS) this.plotted.set(name, new HostGaps());
    // A copy, or the name would keep its whole URL alive.
    this.#lastEnds.set(structuredClone(name), undefined);
    return true;
  }
}
