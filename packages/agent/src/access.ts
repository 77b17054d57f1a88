import { withDoorSettings } from '@mannerly/core';
import {
  CrawlError,
  check,
  clientOf,
  createFetchBeside,
  errorOf,
  type FetchOptions,
  fetchSchema,
  fetchShape,
  type OriginRules,
  type PoliteFetch,
  type Purpose,
} from '@mannerly/fetcher';
import { LRUCache } from 'lru-cache';
import * as z from 'zod/mini';
import { keyOf } from './key.js';

export interface AgentOptions extends FetchOptions {
  /** A fetch from `createFetch`. Calls that name none share each host's pace. */
  fetch?: PoliteFetch;
  /** A call whose turn is further off than this is refused at once. Default 20000. */
  maxWaitMs?: number;
}

/** The polite fetch that a call goes through, and the terms that can differ between its callers. */
export interface Access {
  fetch: PoliteFetch;
  maxWaitMs: number;
  purpose: Purpose | undefined;
}

/** Someone is waiting for the answer, and MCP clients give up after a minute. */
const MAX_WAIT_MS = 20_000;

/** An idle door holds no process or socket for long, so one that drops out needs no closing. */
const doors = new LRUCache<string, PoliteFetch>({ max: 64 });

const pick = (from: object, names: string[]) =>
  Object.fromEntries(Object.entries(from).filter(([name]) => names.includes(name)));

let firstDoor: PoliteFetch | undefined;

/** Doors share the first one's scheduler, and so each host's pace, unless their options need a scheduler of their own. */
function openDoor(options: FetchOptions): PoliteFetch {
  if (options.state || options.maxRequestsPerMinute || options.concurrency)
    return createFetchBeside(undefined, options);
  const fetch = createFetchBeside(firstDoor, options);
  firstDoor ??= fetch;
  return fetch;
}

function sharedFetch(checked: object, given: object): PoliteFetch {
  const names = Object.keys(fetchShape).filter((name) => name !== 'maxWaitMs' && name !== 'purpose');
  const key = keyOf(pick(checked, names));
  const fetch = doors.get(key) ?? openDoor(pick(given, names));
  doors.set(key, fetch);
  return fetch;
}

/** Checks a call's options, its own by `shape`, and finds the door that it goes through. */
export function openAccess<Shape extends z.core.$ZodLooseShape>(shape: Shape, given: AgentOptions = {}) {
  const own = check.checkOptions({ ...fetchShape, fetch: z.optional(fetchSchema), ...shape }, given);
  const checked = own as z.output<z.ZodMiniObject<typeof fetchShape>> & { fetch?: PoliteFetch };
  if (checked.fetch && checked.cookieJar) {
    throw new CrawlError('ERR_INVALID_OPTION', '`cookieJar` cannot be given with `fetch`, whose own options stand.');
  }
  const settings = withDoorSettings(checked, given);
  const access: Access = {
    fetch: checked.fetch ?? sharedFetch(settings, given),
    maxWaitMs: given.maxWaitMs ?? Math.min(settings.maxWaitMs, MAX_WAIT_MS),
    purpose: settings.purpose,
  };
  return { access, own };
}

/** What is read for a model has the purpose `ai-input`, unless the caller states another. */
export const forModels = (access: Access): Access => ({ ...access, purpose: access.purpose ?? 'ai-input' });

/** What the robots.txt of the URL's origin says. Throws if it cannot be had. */
export async function rulesFor(url: URL, { fetch, maxWaitMs }: Access, signal?: AbortSignal): Promise<OriginRules> {
  const ruling = await clientOf(fetch).door.rulesFor(url, signal, maxWaitMs);
  if (ruling.kind !== 'rules') throw errorOf(ruling);
  return ruling;
}
