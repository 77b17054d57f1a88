import { MAX_ROBOTS_BYTES, parseTdmRep, type TdmRep } from '@mannerly/robots';
import { LRUCache } from 'lru-cache';
import type { SendOptions } from './door.js';
import { CrawlError, isTransient } from './errors.js';
import { followToEnd } from './follow.js';
import { type BodyPolicy, type DoorRequest, isTrouble } from './message.js';
import { type Deferred, DeferredError, type Outcome } from './outcome.js';

const PATH = '/.well-known/tdmrep.json';
const POLICY: BodyPolicy = { maxBytes: MAX_ROBOTS_BYTES, wants: ({ status }) => status < 300 };
const LIMITS = { maxRedirects: 5, retries: 2 };
const LIFETIME_MS = 24 * 3600 * 1000;
const FAILURE_LIFETIME_MS = 5 * 60_000;
/** In bytes of JSON, counting a fixed share for each origin. */
const CACHE_SIZE = 8 * 1024 * 1024;
const ORIGIN_SIZE = 256;

type TdmFile = { kind: 'file'; says: TdmRep } | Deferred;
type Send = (request: DoorRequest, options: SendOptions) => Promise<Outcome>;
type Patience = Pick<SendOptions, 'background' | 'maxWaitMs'>;

/** Knows each origin's tdmrep.json, and fetches it once however many requests wait. */
export class TdmFiles {
  readonly #send: Send;
  readonly #cache = new LRUCache<string, TdmFile>({ maxSize: CACHE_SIZE });
  readonly #loading = new Map<string, Promise<TdmFile>>();

  constructor(send: Send) {
    this.#send = send;
  }

  /** The download waits for its turns as the first who asks would. */
  async ask(origin: string, patience: Patience): Promise<TdmFile> {
    const known = this.#cache.get(origin) ?? this.#loading.get(origin);
    if (known) return known;
    const loading = this.#load(origin, patience).finally(() => this.#loading.delete(origin));
    this.#loading.set(origin, loading);
    return loading;
  }

  async #load(origin: string, { background, maxWaitMs }: Patience): Promise<TdmFile> {
    const request = { url: new URL(PATH, origin), method: 'GET', headers: { accept: 'application/json,*/*' } };
    const options = { policy: POLICY, purpose: null, background, ...(maxWaitMs !== undefined && { maxWaitMs }) };
    try {
      const { response } = await followToEnd(request, (hop) => this.#send(hop, options), LIMITS);
      if (isTrouble(response.status)) return this.#unknown(origin, `It answers ${response.status}.`);
      return this.#keep(origin, new TextDecoder().decode(response.body?.bytes()));
    } catch (error) {
      // A fault of this machine's disk is not the site's to answer for.
      if (!(error instanceof CrawlError) || error.code === 'ERR_STATE' || error.code === 'ERR_OUTPUT') throw error;
      // Not kept, since the next caller may be willing to wait longer.
      if (error instanceof DeferredError)
        return { kind: 'deferred', notBefore: error.notBefore.getTime(), message: error.message };
      if (error.code === 'ERR_BODY_TOO_LARGE') return this.#unknown(origin, `It is over ${POLICY.maxBytes} bytes.`);
      // A file that robots.txt closes, or whose redirects lead nowhere, is no file.
      return isTransient(error) ? this.#unknown(origin, error.message) : this.#keep(origin, '');
    }
  }

  #keep(origin: string, json: string): TdmFile {
    const file = { kind: 'file', says: parseTdmRep(json) } as const;
    this.#cache.set(origin, file, { ttl: LIFETIME_MS, size: ORIGIN_SIZE + json.length });
    return file;
  }

  #unknown(origin: string, why: string): Deferred {
    const message = `${origin}${PATH} cannot be read, so what the site reserves is unknown. ${why}`;
    const deferral = { kind: 'deferred', notBefore: Date.now() + FAILURE_LIFETIME_MS, message } as const;
    this.#cache.set(origin, deferral, { ttl: FAILURE_LIFETIME_MS, size: ORIGIN_SIZE });
    return deferral;
  }
}
