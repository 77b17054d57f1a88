import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CrawlError, check } from '@mannerly/fetcher';
import type { RobotsFetch } from '../answer.js';

const FORMAT = 1;

const isPath = (value: unknown) => typeof value === 'string' && value !== '';
export const historyShape = {
  folder: check.or(check.expect<string>('the path of a folder', isPath), 'robots-history'),
};

/** `edited` is a change of text that leaves the meaning as it was. */
export type WatchEvent = 'first' | 'same' | 'edited' | 'changed' | 'failing';

/** One look at a site, as it is kept. */
export interface Look extends RobotsFetch {
  /** ISO 8601. */
  at: string;
  event: WatchEvent;
  /** The SHA-256 of the file, which is kept under that name. Absent when the fetch failed. */
  version?: string;
}

export const versionOf = (file: Uint8Array): string => createHash('sha256').update(file).digest('hex');

/** One site's folder: a log that only grows, and a file for each version. docs/workbench.md has the format. */
export class History {
  readonly #folder: string;
  readonly #log: string;

  constructor(root: string, origin: string) {
    const { protocol, hostname, port } = new URL(origin);
    this.#folder = join(root, [protocol.slice(0, -1), encodeURIComponent(hostname), port || 'default'].join('_'));
    this.#log = join(this.#folder, 'log.jsonl');
  }

  /** Oldest first. */
  async looks(): Promise<Look[]> {
    if (!existsSync(this.#log)) return [];
    const lines = (await this.#onDisk(readFile(this.#log, 'utf8'))).split('\n');
    return lines.flatMap((line) => this.#lookIn(line) ?? []);
  }

  #lookIn(line: string): Look | undefined {
    let record: Look & { format: unknown };
    try {
      record = { ...JSON.parse(line) };
    } catch {
      // A crash cut the line short. The next look finds the same change again.
      return undefined;
    }
    const { format, ...look } = record;
    if (format === FORMAT) return look;
    const message = `${this.#log} has a line of format ${format}, and this version reads format ${FORMAT}.`;
    throw new CrawlError('ERR_STATE_REFUSED', message);
  }

  async read(version: string): Promise<Uint8Array> {
    const file = await this.#onDisk(readFile(this.#pathOf(version)));
    if (versionOf(file) === version) return file;
    const message = `${this.#pathOf(version)} has been altered. Restore it, or remove its folder to start again.`;
    throw new CrawlError('ERR_STATE', message);
  }

  /** The version is whole on the disk before the log names it. */
  async add(look: Look, file: Uint8Array | undefined): Promise<void> {
    await this.#onDisk(mkdir(this.#folder, { recursive: true, mode: 0o700 }));
    if (file) await this.#onDisk(this.#keep(file));
    // The line break comes first, so that a line that was cut short cannot spoil the next.
    await this.#onDisk(appendFile(this.#log, `\n${JSON.stringify({ format: FORMAT, ...look })}`, { flush: true }));
  }

  async #keep(file: Uint8Array): Promise<void> {
    const path = this.#pathOf(versionOf(file));
    if (existsSync(path)) return;
    const draft = `${path}.${randomUUID()}.tmp`;
    await writeFile(draft, file, { flush: true });
    await rename(draft, path);
  }

  #pathOf(version: string): string {
    return join(this.#folder, `${encodeURIComponent(version)}.txt`);
  }

  #onDisk<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((cause: Error) => {
      throw new CrawlError('ERR_STATE', `The history in ${this.#folder} cannot be used (${cause.message}).`, { cause });
    });
  }
}
