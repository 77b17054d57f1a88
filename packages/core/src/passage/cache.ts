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
import type { HostRecords, Notes } from '@mannerly/scheduler';
import { LRUCache } from 'lru-cache';
import { causedBy } from '../caused-by.js';
import type { Exit } from '../exit.js';
import { digest } from '../url/identity.js';
import type { HopOptions, Passage } from './passage.js';
import { mayLogIn, Sessions } from './sessions.js';

const ORIGINS_IN_MEMORY = 1024;

interface CacheParts {
  folder: string;
  door: Exit;
  records: HostRecords;
  notes: Notes;
  cookies: Cookies;
  headersFor(url: URL): Record<string, string>;
}

interface Entry {
  response: DoorResponse;
  /** Decided once, when the answer was live: a replay lacks the cookies that robots.txt and downloads set. */
  logsIn: boolean;
}

/**
 * Replays answers from disk, with no request and no wait. A file is named for its request's digest, and holds a line
 * of JSON and then the body. A kept robots.txt serves replays alone: a miss meets the live rules.
 */
export class Cache implements Passage {
  readonly #parts: CacheParts;
  readonly #rules = new LRUCache<string, OriginRules>({ max: ORIGINS_IN_MEMORY });
  /** The door is given these too, so that a tdmrep.json is kept and replayed like any answer. */
  readonly #tdmFiles = new TdmFiles((request, options) => this.send(request, options));
  readonly #sessions: Sessions;
  /** Names the last request of the login step, which holds on every site, so that no two users share an answer. */
  #login = '';

  constructor(parts: CacheParts) {
    this.#parts = parts;
    this.#sessions = new Sessions(parts.notes);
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
    const { url } = request;
    const session = await this.#sessions.nameAt(url);
    const name = this.#nameOf(request, session);
    // Only the login step brings a jar of its own.
    if (options.cookies) this.#login = name;
    const jar = options.cookies ?? this.#parts.cookies;
    const kept = options.fresh ? undefined : this.#readEntry(name, options);
    if (kept) {
      const setCookie = kept.response.headers['set-cookie'];
      if (setCookie) await jar.receive(url, [setCookie].flat());
      if (kept.logsIn) await this.#sessions.extend(url, name);
      return this.#screened(url, kept.response, options);
    }

    await this.rulesFor(url, options.waitSignal);
    const sentCookies = await jar.headerFor(url);
    const outcome = await this.#parts.door.send(request, { ...options, tdmFiles: this.#tdmFiles });
    if (outcome.kind !== 'answered') return outcome;
    const { response } = outcome;
    const logsIn = !options.cookies && mayLogIn(request, sentCookies, response);
    // Another request may have logged in while this one waited for its turn.
    const isSameSession = session === (await this.#sessions.nameAt(url));
    if (logsIn) await this.#sessions.extend(url, name);
    if (isSameSession && !isTrouble(response.status) && response.status !== 304)
      this.#writeEntry(name, { response, logsIn });
    return outcome;
  }

  /** Judges a replayed answer again, since this run's `purpose` may differ from that of the run that kept it. */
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

  #nameOf({ url, method, headers, body }: DoorRequest, session: string): string {
    const sent = Object.entries({ ...this.#parts.headersFor(url), ...headers }).sort();
    return digest(JSON.stringify([method, url.href, body?.toString(), sent, this.#login, session]));
  }

  #readEntry(name: string, { policy }: HopOptions): Entry | undefined {
    const file = this.#read(name);
    if (!file) return undefined;
    const lineEnd = file.indexOf('\n');
    const { downloaded, logsIn, ...head } = this.#onDisk(() => JSON.parse(file.toString('utf8', 0, lineEnd)));
    const body = policy.wants(head) ? Body.of(file.subarray(lineEnd + 1)) : undefined;
    return body && !downloaded ? undefined : { response: { ...head, body }, logsIn };
  }

  #writeEntry(name: string, { response, logsIn }: Entry): void {
    const { body, stated: _askedAnewAtReplay, ...head } = response;
    const line = `${JSON.stringify({ ...head, downloaded: body !== undefined, logsIn })}\n`;
    this.#write(name, Buffer.concat([Buffer.from(line), body?.bytes() ?? Buffer.alloc(0)]));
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
