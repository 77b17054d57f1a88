import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Body,
  type Cookies,
  type DoorRequest,
  type DoorResponse,
  isTrouble,
  type OriginRules,
  type Outcome,
  type Ruling,
  readRules,
  screen,
  TdmFiles,
} from '@mannerly/fetcher';
import type { HostRecords } from '@mannerly/scheduler';
import { LRUCache } from 'lru-cache';
import { causedBy } from '../caused-by.js';
import type { Exit } from '../exit.js';
import { digest } from '../url/identity.js';
import type { HopOptions, Passage } from './passage.js';

const ORIGINS_IN_MEMORY = 1024;

export interface CacheParts {
  folder: string;
  door: Exit;
  records: HostRecords;
  cookies: Cookies;
  headersFor(url: URL): Record<string, string>;
}

/**
 * Replays answers from disk, with no request and no wait. A file is named for its request's digest, and holds a line
 * of JSON and then the body. robots.txt is replayed only for sitemaps, signals and folding URLs: a miss meets the live rules.
 */
export class Cache implements Passage {
  readonly #parts: CacheParts;
  readonly #rules = new LRUCache<string, OriginRules>({ max: ORIGINS_IN_MEMORY });
  /** The door is given these too, so that a tdmrep.json is kept and replayed like any answer. */
  readonly #tdmFiles = new TdmFiles((request, options) => this.send(request, options));
  /** Stands for whom the login step logged in as, so that no two users share an answer. */
  #login = '';

  constructor(parts: CacheParts) {
    this.#parts = parts;
    this.#onDisk(() => mkdirSync(parts.folder, { recursive: true, mode: 0o700 }));
  }

  knownRules(url: URL): OriginRules | undefined {
    return this.#parts.door.knownRules(url) ?? this.#rules.get(url.origin);
  }

  async rulesFor(url: URL, signal?: AbortSignal): Promise<Ruling> {
    const { door, records } = this.#parts;
    const known = this.knownRules(url);
    if (known || url.origin in door.settings.robots) return known ?? door.rulesFor(url, signal);
    const name = digest(`robots ${url.origin}`);
    const kept = this.#read(name);
    if (kept) {
      const rules = readRules(kept, door.settings);
      this.#rules.set(url.origin, rules);
      return rules;
    }
    const ruling = await door.rulesFor(url, signal);
    const copy = await records.get('robots', url.origin);
    if (copy) this.#write(name, Buffer.from(copy.base64, 'base64'));
    return ruling;
  }

  async send(request: DoorRequest, options: HopOptions): Promise<Outcome> {
    const name = this.#nameOf(request);
    // Only the login step brings a jar of its own.
    if (options.cookies) this.#login = name;
    const replayed = options.fresh ? undefined : this.#replay(name, options);
    if (replayed) {
      const setCookie = replayed.headers['set-cookie'];
      if (setCookie) await (options.cookies ?? this.#parts.cookies).receive(request.url, [setCookie].flat());
      return this.#screened(request.url, replayed, options);
    }

    await this.rulesFor(request.url, options.waitSignal);
    const outcome = await this.#parts.door.send(request, { ...options, tdmFiles: this.#tdmFiles });
    if (outcome.kind === 'answered' && !isTrouble(outcome.response.status) && outcome.response.status !== 304) {
      const { body, stated: _askedAnewAtReplay, ...head } = outcome.response;
      const line = `${JSON.stringify({ ...head, downloaded: body !== undefined })}\n`;
      this.#write(name, Buffer.concat([Buffer.from(line), body?.bytes() ?? Buffer.alloc(0)]));
    }
    return outcome;
  }

  /** An answer that was kept for one purpose may be reserved from another. */
  async #screened(url: URL, response: DoorResponse, options: HopOptions): Promise<Outcome> {
    const ruling = await this.rulesFor(url, options.waitSignal);
    if (ruling.kind !== 'rules') return ruling;
    const { purpose } = this.#parts.door.settings;
    const send = async ({ policy }: HopOptions): Promise<Outcome> => ({
      kind: 'answered',
      response: policy.wants(response) ? response : { ...response, body: undefined },
    });
    return screen({ url, agent: ruling.agent, purpose, tdmFiles: this.#tdmFiles, send }, options);
  }

  #nameOf({ url, method, headers, body }: DoorRequest): string {
    const sent = Object.entries({ ...this.#parts.headersFor(url), ...headers }).sort();
    return digest(JSON.stringify([method, url.href, body?.toString(), sent, this.#login]));
  }

  #replay(name: string, { policy }: HopOptions): DoorResponse | undefined {
    const file = this.#read(name);
    if (!file) return undefined;
    const lineEnd = file.indexOf('\n');
    const { downloaded, ...head } = this.#onDisk(() => JSON.parse(file.toString('utf8', 0, lineEnd)));
    if (!policy.wants(head)) return { ...head, body: undefined };
    return downloaded ? { ...head, body: Body.of(file.subarray(lineEnd + 1)) } : undefined;
  }

  #read(name: string): Buffer | undefined {
    const path = join(this.#parts.folder, name);
    return this.#onDisk(() => (statSync(path, { throwIfNoEntry: false }) ? readFileSync(path) : undefined));
  }

  #write(name: string, content: Buffer): void {
    const draft = join(this.#parts.folder, `${randomUUID()}.part`);
    this.#onDisk(() => {
      writeFileSync(draft, content, { mode: 0o600 });
      renameSync(draft, join(this.#parts.folder, name));
    });
  }

  #onDisk<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      throw causedBy('ERR_OUTPUT', `The cache in ${this.#parts.folder} cannot be used`, cause);
    }
  }
}
