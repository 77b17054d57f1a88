import { type Diff, diff, ENGINE_NAMES, type EngineName } from '@mannerly/robots';

export interface EngineDiff extends Diff {
  /** Whose reading this is. */
  engine: EngineName;
}

/** A new typo changes nothing for a forgiving reader and much for a strict one, so the first that sees a change speaks. */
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
