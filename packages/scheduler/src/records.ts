import { LRUCache } from 'lru-cache';
import type { Fleet } from './fleet.js';
import type { Pace } from './pace.js';

/** The last good answer for an origin's robots.txt. A 4xx is an empty body. */
export interface RobotsCopy {
  base64: string;
  fetchedAt: number;
  expiresAt: number;
}

/** What is kept about the web, by kind: `pace` under a host, `robots` under an origin, `cookies` under a domain. */
export interface RecordKinds {
  pace: Pace;
  robots: RobotsCopy;
  cookies: object;
}

/** Calls take effect in the order in which they are made. */
export interface HostRecords {
  /** Present where other processes share the records. Paces are then leased through it. */
  fleet?: Fleet;
  get<Kind extends keyof RecordKinds>(kind: Kind, key: string): Promise<RecordKinds[Kind] | undefined>;
  put<Kind extends keyof RecordKinds>(kind: Kind, key: string, value: RecordKinds[Kind]): Promise<void>;
}

const BYTES_PER_KIND = 16 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 100;

/** Records in bounded memory. Each kind has its own allowance, so large robots.txt files cannot evict a pause. */
export function memoryRecords(): HostRecords {
  const newCache = () =>
    new LRUCache<string, string>({
      maxSize: BYTES_PER_KIND,
      sizeCalculation: (json, key) => json.length + key.length + ENTRY_OVERHEAD_BYTES,
    });
  const caches = { pace: newCache(), robots: newCache(), cookies: newCache() };
  return {
    async get(kind, key) {
      const json = caches[kind].get(key);
      return json === undefined ? undefined : JSON.parse(json);
    },
    async put(kind, key, value) {
      caches[kind].set(key, JSON.stringify(value));
    },
  };
}
