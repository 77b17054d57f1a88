import { isPostgresUrl } from '@mannerly/scheduler';
import * as z from 'zod/mini';
import { expect, or } from './check.js';
import { CrawlError } from './errors.js';

const DEFAULT_LEASE_MS = 15_000;

export interface StateOptions {
  /** A file, or the `postgres://` URL of a database that several processes share. */
  state?: string;
  /** Tells the crawls in one database apart. Default `default`. */
  name?: string;
  /** How long the others wait for a process that has gone silent. Default 15000. */
  leaseMs?: number;
}

export const statePath = expect<string>(
  'a path or a postgres:// URL',
  (value) => typeof value === 'string' && value !== '' && (isPostgresUrl(value) || !/^[a-z][\w+]+:\/\//i.test(value)),
);

export const stateShape = {
  state: z.optional(statePath),
  name: z.optional(
    expect<string>(
      'up to 54 letters, digits, _ and -',
      (value) => typeof value === 'string' && /^[\w-]{1,54}$/.test(value),
    ),
  ),
  leaseMs: or(
    expect<number>(
      'from 1 second to 1 hour',
      (value) => typeof value === 'number' && value >= 1000 && value <= 3_600_000,
    ),
    DEFAULT_LEASE_MS,
  ),
};

export function fleetOptionsOf({ state = '', name, leaseMs = DEFAULT_LEASE_MS }: StateOptions): {
  name: string;
  leaseMs: number;
} {
  if (name !== undefined && !isPostgresUrl(state)) {
    throw new CrawlError('ERR_INVALID_OPTION', '`name` is for a `state` in PostgreSQL; a file holds one crawl.');
  }
  return { name: name ?? 'default', leaseMs };
}
