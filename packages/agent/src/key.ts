import { digest } from '@mannerly/core';

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

/** A number that no other object has. */
function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return identities.get(value) as number;
}

function canonical(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (value instanceof Uint8Array) return { bytes: Buffer.from(value).toString('base64') };
  if (Object(value) !== value) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return { identity: identityOf(value as object) };
  const stated = Object.entries(value as object).filter(([, each]) => each !== undefined);
  return stated.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, each]) => [name, canonical(each)]);
}

/** Equal for equal data, whatever the order of its properties. A function, a jar or the like equals only itself. */
export const keyOf = (value: unknown): string => digest(JSON.stringify(canonical(value)));
