import type { Budget } from '../budget.js';
import { readCleanParam } from '../clean-params.js';
import type { Engine } from '../engines.js';
import { fill, fillerFor, plainest, shapeOf, shapesOf } from '../examples.js';
import type { Line } from '../lines.js';
import { matches, type Pattern } from '../pattern.js';

export interface CleanParamChange {
  /** `added`: the parameter is now dropped from the URL. `removed`: it is now kept. */
  readonly edit: 'added' | 'removed';
  readonly param: string;
  /** In the new version if added, and in the old if removed. */
  readonly line: number;
  readonly url: string;
}

/** For each parameter, where it is dropped, by the shape of the path. */
type Drops = Map<string, Map<string, { line: number; pattern: Pattern }>>;

export function cleanParamChanges(
  old: readonly Line[],
  current: readonly Line[],
  engine: Engine,
  budget: Budget,
): CleanParamChange[] {
  if (!engine.honours.includes('clean-param')) return [];
  const [before, after] = [dropsIn(old, engine), dropsIn(current, engine)];
  return [...onlyIn(after, before, 'added', budget), ...onlyIn(before, after, 'removed', budget)];
}

function dropsIn(lines: readonly Line[], { syntax }: Engine): Drops {
  const drops: Drops = new Map();
  for (const { line, value } of lines.filter(({ field }) => field === 'clean-param')) {
    const { names, pattern } = readCleanParam(value, syntax.escapes);
    const shape = shapeOf(pattern);
    // Only the path is matched, and it has no question mark.
    if (shape.includes('?')) continue;
    for (const name of names) drops.set(name, (drops.get(name) ?? new Map()).set(shape, { line, pattern }));
  }
  return drops;
}

function* onlyIn(
  own: Drops,
  other: Drops,
  edit: CleanParamChange['edit'],
  budget: Budget,
): Generator<CleanParamChange> {
  for (const [param, places] of own) {
    for (const [key, { line, pattern }] of places) {
      if (other.get(param)?.has(key)) continue;
      const others = [...(other.get(param)?.values() ?? [])].map((place) => place.pattern);
      if (!budget.spend(others.reduce((steps, { length }) => steps + length + key.length, 50 + key.length))) return;
      const filler = fillerFor(others);
      const isKept = (path: string) => !others.some((each) => matches(each, path));
      const shape = shapesOf(pattern).find((each) => isKept(fill(each, filler)));
      if (shape) yield { edit, param, line, url: `${plainest(shape, filler, isKept)}?${param}=1` };
    }
  }
}
