import type { Budget } from '../budget.js';
import { fill, fillerFor, overlaps, plainest, type Shape, shapeOf, shapesOf } from '../examples.js';
import type { Pattern } from '../pattern.js';
import type { SignalLines } from '../signal-lines.js';
import { type Signals, signalsOf, USES } from '../signals.js';

export interface SignalChange {
  readonly agents: string[];
  /** A path whose signals change, wherever it may be crawled. */
  readonly url: string;
  readonly before: Signals;
  readonly after: Signals;
}

type Version = SignalLines | undefined;

/** Each different change once, at the first path that shows it. */
export function signalChanges(agents: string[], old: Version, current: Version, budget: Budget): SignalChange[] {
  const patterns = [old, current].flatMap((version) => version?.patterns ?? []);
  const filler = fillerFor(patterns);
  const changeAt = (url: string) => {
    const [before = {}, after = {}] = [old, current].map((version) => signalsOf(version?.at(url, true) ?? []));
    return { before, after };
  };
  const keyAt = (url: string) => Object.values(changeAt(url)).map(meaningOf);

  const changes = new Map<string, SignalChange>();
  for (const shape of shapesToTry(patterns, budget)) {
    if (!budget.spend((patterns.length + 10) * (10 + shape.length))) break;
    const [before, after] = keyAt(fill(shape, filler));
    const key = `${before},${after}`;
    const url = before !== after && !changes.has(key) && plainest(shape, filler, (each) => keyAt(each).join() === key);
    if (url) changes.set(key, { agents, url, ...changeAt(url) });
  }
  return [...changes.values()];
}

function* shapesToTry(patterns: readonly Pattern[], budget: Budget): Generator<Shape> {
  const distinct = [...new Map(patterns.map((pattern) => [shapeOf(pattern), pattern])).values()];
  yield '/*';
  yield* distinct.flatMap(shapesOf);
  for (const wildcard of distinct.filter(({ pieces }) => pieces.length > 0)) {
    if (!budget.spend(distinct.length)) return;
    for (const other of distinct) yield* overlaps(wildcard, other, budget);
  }
}

const meaningOf = (signals: Signals) => JSON.stringify([USES.map((use) => signals[use]), signals.licenses?.toSorted()]);
