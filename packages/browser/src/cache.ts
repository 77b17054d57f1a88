import { hash } from 'node:crypto';
import { abortable, type ResponseHeaders } from '@mannerly/fetcher';
import { LRUCache } from 'lru-cache';
import type { PageRequest, Reply } from './wire.js';

const MAX_BYTES = 64 * 1024 * 1024;
const ENTRY_BYTES = 2048;
/** Many servers say `max-age=0` of every file, and their bundle would be fetched again for each page. */
const LEAST_ASSET_MS = 10 * 60_000;
/** The key holds every other header that a request can differ in. */
const VARIES_BEYOND_KEY = /\*|cookie|referer/i;

interface Wanted {
  request: PageRequest;
  purpose: string | null;
  anonymous: boolean;
  isAsset: boolean;
  /** It goes with cookies or credentials. */
  isPersonal: boolean;
}

function keyOf({ request, purpose, anonymous }: Wanted): string {
  const { referer: _differsByPage, ...headers } = request.headers;
  return hash('sha256', JSON.stringify([request.url.href, purpose, anonymous, Object.entries(headers).sort()]));
}

/** How long an answer may be used again, after RFC 9111 §3 and §4.2. */
function lifetimeMs(headers: ResponseHeaders, { isAsset, isPersonal }: Wanted, isShared: boolean): number {
  const control = String(headers['cache-control'] ?? '').toLowerCase();
  if (/no-store|no-cache/.test(control) || VARIES_BEYOND_KEY.test(String(headers.vary ?? ''))) return 0;
  const isPrivate = control.includes('private') || headers['set-cookie'] || (isPersonal && !control.includes('public'));
  if (isShared && isPrivate) return 0;
  const seconds =
    Number(control.match(/\bmax-age="?(\d{1,9})/)?.[1] ?? 0) - (Number.parseInt(String(headers.age), 10) || 0);
  return Math.max(seconds * 1000, isAsset ? LEAST_ASSET_MS : 0);
}

/** Subresources that later pages can use. One that is `shared` between callers keeps nothing private. */
export class ResourceCache {
  readonly #isShared: boolean;
  readonly #loading = new Map<string, Promise<unknown>>();
  readonly #replies = new LRUCache<string, Reply>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes, headers }) => ENTRY_BYTES + bytes.length + JSON.stringify(headers).length,
  });

  constructor({ shared }: { shared: boolean }) {
    this.#isShared = shared;
  }

  async get(wanted: Wanted, load: () => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    if (wanted.request.method !== 'GET') return load();
    const key = keyOf(wanted);
    const earlier = wanted.isAsset && this.#loading.get(key);
    if (earlier) await abortable(earlier, signal);
    const kept = this.#replies.get(key);
    if (kept) return kept;

    const loaded = load().then((reply) => this.#keep(key, wanted, reply));
    const forget = () => this.#loading.delete(key);
    this.#loading.set(key, loaded.then(forget, forget));
    return loaded;
  }

  #keep(key: string, wanted: Wanted, reply: Reply): Reply {
    const ttl = reply.status === 200 ? lifetimeMs(reply.headers, wanted, this.#isShared) : 0;
    if (ttl > 0) this.#replies.set(key, { ...reply, headers: { ...reply.headers, 'set-cookie': undefined } }, { ttl });
    return reply;
  }
}
