import type { Engine } from './engines.js';
import { type Groups, type Member, membersFor, type Section } from './groups.js';
import type { Line } from './lines.js';
import { asWritten, productToken } from './names.js';

/** Crawlers that are bound by the same lines as each other, in each version. */
export interface Cohort {
  readonly agents: string[];
  readonly before: readonly Member[];
  readonly after: readonly Member[];
}

interface Versions {
  readonly before: Groups;
  readonly after: Groups;
  readonly engine: Engine;
}

/**
 * The cohorts whose lines in a section differ by more than their order, or all of them. A crawler that neither version
 * names is bound like one that is named, or like `*`.
 */
export function cohortsOf({ before, after, engine }: Versions, section: Section, all = false): Cohort[] {
  const placeOf = numbering<readonly Line[]>();
  const textOf = numbering<string>();
  const contentOf = memoized((lines: readonly Line[]) =>
    textOf(setKey(lines.map(({ field, value }) => `${field}:${value}`))),
  );
  const keysOf = memoized((members: readonly Member[]) => {
    const blocks = members.map((member) => member[section]).filter(({ length }) => length > 0);
    return { place: textOf(setKey(blocks.map(placeOf))), content: textOf(setKey(blocks.map(contentOf))) };
  });

  const cohorts = new Map<string, Cohort>();
  for (const name of new Set(['*', ...after.keys(), ...before.keys()])) {
    if (name !== '*' && productToken(name) !== name) continue;
    const members = { before: membersFor(before, name, engine), after: membersFor(after, name, engine) };
    const [old, current] = [keysOf(members.before), keysOf(members.after)];
    if (old.content === current.content && !all) continue;
    const key = `${old.place} ${current.place}`;
    const cohort = cohorts.get(key) ?? { agents: [], ...members };
    cohort.agents.push(asWritten(name, (after.get(name) ?? before.get(name))?.[0]?.agent.value ?? name));
    cohorts.set(key, cohort);
  }
  return [...cohorts.values()];
}

/** The length of the text that a cohort's section holds, which is what it costs to read. */
export function sizeOf({ before, after }: Cohort, section: Section): number {
  const blocks = new Set([...before, ...after].map((member) => member[section]));
  return [...blocks].flat().reduce((size, { value }) => size + 20 + value.length, before.length + after.length);
}

/** Equal for lists of the same items, whatever their order and repeats. */
export const setKey = (items: readonly (string | number)[]) => [...new Set(items)].sort().join('\n');

function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** Gives each different key a small number, which is cheaper to compare than the key. */
function numbering<Key>(): (key: Key) => number {
  let count = 0;
  return memoized(() => count++);
}
