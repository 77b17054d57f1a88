import { type Cohort, setKey } from '../cohorts.js';
import type { Engine } from '../engines.js';
import { linesFor } from '../groups.js';
import { type Pace, readPace } from '../pace.js';

export interface PaceChange {
  readonly agents: string[];
  readonly before: Pace;
  readonly after: Pace;
}

export function paceChanges(cohort: Cohort, engine: Engine): PaceChange[] {
  const before = readPace(linesFor(cohort.before, 'pace'), engine);
  const after = readPace(linesFor(cohort.after, 'pace'), engine);
  return meaningOf(before) === meaningOf(after) ? [] : [{ agents: cohort.agents, before, after }];
}

function meaningOf({ crawlDelay, requestRates, visitTimes }: Pace): string {
  return setKey([
    `delay ${crawlDelay?.seconds ?? 0}`,
    ...requestRates.map(
      ({ seconds, requests, window }) => `rate ${seconds / requests} ${window?.start} ${window?.end}`,
    ),
    ...visitTimes.map(({ start, end }) => `visit ${start} ${end}`),
  ]);
}
