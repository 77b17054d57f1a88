import { inspect } from 'node:util';
import * as z from 'zod/mini';
import { CrawlError, withoutLogin } from './errors.js';

/** A value that passes `test`. The text completes the sentence "It must be …". */
export function expect<T>(expected: string, test: (value: unknown) => boolean) {
  return z.custom<T>(test, expected);
}

export const text = expect<string>('a string', (value) => typeof value === 'string');
export const flag = expect<boolean>('true or false', (value) => typeof value === 'boolean');
export const callback = <T>() => expect<T>('a function', (value) => typeof value === 'function');

export function wholeNumber(least: number) {
  const test = (value: unknown) => value === Infinity || (Number.isInteger(value) && Number(value) >= least);
  return expect<number>(`a whole number, ${least} or more`, test);
}

export const duration = expect<number>('a number, 0 or more', (value) => typeof value === 'number' && value >= 0);

/** Timers take no more. */
export const timeLimit = expect<number>(
  'a time above 0 and under 24 days',
  (value) => typeof value === 'number' && value > 0 && value < 2 ** 31,
);

export function oneOf<const Name extends string>(names: readonly Name[]) {
  return expect<Name>(`one of ${names.join(', ')}`, (value) => names.includes(value as Name));
}

/** A missing option gets its default. */
export const or = z._default;

function closest(name: string, known: string[]): string | undefined {
  const pairsOf = (word: string) =>
    [...word.toLowerCase()].map((letter, i, letters) => letter + (letters[i + 1] ?? ''));
  const pairs = new Set(pairsOf(name));
  const likeness = (other: string) => pairsOf(other).filter((pair) => pairs.has(pair)).length / (name + other).length;
  return known.filter((other) => likeness(other) >= 0.25).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** Values under these names can be secrets, so an error never repeats them. */
const SECRET = /^(?:headers|hosts|proxy|ca$|state|signing|body)/;

function describe(issue: z.core.$ZodIssue, known: string[]): string {
  const path = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    const [name = ''] = issue.keys;
    const guess = path ? undefined : closest(name, known);
    return `There is no option \`${path && `${path}.`}${name}\`.${guess ? ` Did you mean \`${guess}\`?` : ''}`;
  }
  if (issue.code === 'invalid_key')
    return `\`${String(issue.path[0])}\` has "${withoutLogin(String(issue.path.at(-1)))}" where it needs ${issue.issues[0]?.message}.`;
  const expected =
    issue.code === 'invalid_type' ? (issue.expected === 'array' ? 'an array' : 'an object') : issue.message;
  const received = SECRET.test(path) ? '' : `, not ${withoutLogin(inspect(issue.input, { depth: 0 })).slice(0, 100)}`;
  return `${path ? `\`${path}\`` : 'The options'} must be ${expected}${received}.`;
}

/** The options with their defaults filled in. A wrong one is refused by name. */
export function checkOptions<Shape extends z.core.$ZodLooseShape>(shape: Shape, options: unknown) {
  const result = z.safeParse(z.strictObject(shape), options ?? {}, { reportInput: true });
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => describe(issue, Object.keys(shape)));
  throw new CrawlError('ERR_INVALID_OPTION', problems.join(' '));
}
