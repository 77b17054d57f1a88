import { ENGINE_NAMES, type EngineName } from '../engines.js';
import { type Diff, diff } from './diff.js';

export interface EngineDiff extends Diff {
  /** Whose reading this is. */
  engine: EngineName;
}

/** The diff of the first engine that sees a change: a new typo may matter to a strict reader alone. */
export function diffForAnyEngine(
  before: string | Uint8Array,
  after: string | Uint8Array,
  engines: readonly EngineName[] = ENGINE_NAMES,
): EngineDiff | undefined {
  for (const engine of engines) {
    const found = diff(before, after, { engine });
    if (found.changed) return { engine, ...found };
  }
  return undefined;
}
