import type { Budget } from './budget.js';
import type { Pattern } from './pattern.js';

/**
 * A target with `*` wherever any text may stand. Fill those gaps with a character that no pattern has, and a pattern
 * matches the result only if it matches every target of the shape: so one example speaks for them all.
 */
export type Shape = string;

/** None is a hex digit, which could finish an escape, or has a second spelling. */
const FILLERS = [..."xzqjkw_~!,;@'()+:[]XZQJKWYVUghyv"];

export function fillerFor(patterns: Iterable<Pattern>): string {
  const used = new Set<string>();
  for (const pattern of patterns) for (const character of shapeOf(pattern)) used.add(character);
  return FILLERS.find((filler) => !used.has(filler)) ?? '~!~';
}

export function shapeOf({ prefix, pieces, anchored }: Pattern): Shape {
  const shape = `${[prefix, ...pieces].join('*')}${anchored ? '' : '*'}`;
  return shape.replace(/\*\*+/g, '*');
}

/** The shapes of a pattern's targets, all of which start with a slash: `*\/a` matches both `/a` and `/x/a`. */
export function shapesOf(pattern: Pattern): Shape[] {
  return rooted(shapeOf(pattern));
}

export const fill = (shape: Shape, filler: string) => shape.replaceAll('*', filler);

/** The example that reads best, of those that pass a test. */
export function plainest(shape: Shape, filler: string, passes: (target: string) => boolean): string | undefined {
  const short = shape.replace(/\*$/, '');
  return [fill(short, 'x'), fill(shape, 'x'), fill(shape, filler)].find(passes);
}

/** Shapes that between them hold every target that both patterns match: one for each way to interleave the two. */
export function* overlaps(first: Pattern, second: Pattern, budget: Budget): Generator<Shape> {
  const [a, b] = [shapeOf(first), shapeOf(second)];
  const stack: [number, number, Shape][] = budget.spend(a.length + b.length) ? [[0, 0, '']] : [];
  for (let state = stack.pop(); state && budget.spend(4); state = stack.pop()) {
    const [i, j, shape] = state;
    const [x, y] = [a[i], b[j]];
    if (x === '*' && y === '*') {
      if (i + 1 === a.length && j + 1 === b.length) yield* rooted(`${shape}*`);
      // After the gap one of them goes on, or both do.
      const [nextX, nextY] = [a[i + 1], b[j + 1]];
      if (nextX && nextX === nextY) stack.push([i + 2, j + 2, `${shape}*${nextX}`]);
      if (nextY) stack.push([i, j + 2, `${shape}*${nextY}`]);
      if (nextX) stack.push([i + 2, j, `${shape}*${nextX}`]);
    } else if (x === '*') {
      stack.push([i + 1, j, shape]);
      if (y) stack.push([i, j + 1, shape + y]);
    } else if (y === '*') {
      stack.push([i, j + 1, shape]);
      if (x) stack.push([i + 1, j, shape + x]);
    } else if (x === y) {
      if (x) stack.push([i + 1, j + 1, shape + x]);
      else yield* rooted(shape);
    }
  }
}

function rooted(shape: Shape): Shape[] {
  if (shape.startsWith('/')) return [shape];
  if (!shape.startsWith('*')) return [];
  return shape.startsWith('*/') ? [shape.slice(1), `/${shape}`] : [`/${shape}`];
}
