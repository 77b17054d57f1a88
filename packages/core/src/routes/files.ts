import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { type Body, CrawlError, type DoorRequest, followToEnd } from '@mannerly/fetcher';
import { LRUCache } from 'lru-cache';
import { causedBy } from '../caused-by.js';
import { isSuccess, statusError, type Visit } from '../consumer.js';
import type { Settings } from '../options.js';
import { fileNameFor } from './file-name.js';

const REMEMBERED_FILES = 50_000;

export interface Download {
  url: URL;
  path: string;
  /** The name was made from the URL, so a file that has it already needs no request. */
  isNamedByUrl: boolean;
}

/** Saves files below one folder. A large one goes from the socket to the disk and is never whole in memory. */
export class Files {
  readonly #folder: string;
  readonly #settings: Settings & { maxFileBytes: number };
  readonly #recent = new LRUCache<string, { href: string; saved: Promise<void> }>({ max: REMEMBERED_FILES });

  constructor(folder: string, settings: Settings & { maxFileBytes: number }) {
    this.#folder = folder;
    this.#settings = settings;
  }

  plan(url: URL, name: string | undefined): Download {
    return { url, path: join(this.#folder, fileNameFor(url, name)), isNamedByUrl: name === undefined };
  }

  /** Resolves to an error for the first file that could not be had. A fault of the disk or the state is thrown. */
  async saveAll(downloads: Download[], visit: Visit): Promise<CrawlError | undefined> {
    let failure: CrawlError | undefined;
    for (const download of downloads) {
      await this.#save(download, visit).catch((error) => {
        if (!(error instanceof CrawlError) || error.code === 'ERR_OUTPUT' || error.code === 'ERR_STATE') throw error;
        failure ??= causedBy('ERR_DOWNLOAD', `${download.url.href} was not saved`, error);
      });
    }
    return failure;
  }

  #save(download: Download, visit: Visit): Promise<void> {
    const { url, path, isNamedByUrl } = download;
    const earlier = this.#recent.get(path);
    if (earlier?.href === url.href) return earlier.saved;
    if (earlier) return Promise.reject(new CrawlError('ERR_FILE', `${path} already holds ${earlier.href}.`));
    const saved = isNamedByUrl && existsSync(path) ? Promise.resolve() : this.#fetch(download, visit);
    this.#recent.set(path, { href: url.href, saved });
    return saved.catch((error) => {
      // A download that was cut off says nothing about the file, and its page may come again.
      if (visit.signal.aborted) this.#recent.delete(path);
      throw error;
    });
  }

  async #fetch({ url, path }: Download, { door, signal }: Visit): Promise<void> {
    const policy = {
      maxBytes: this.#settings.maxFileBytes,
      wants: ({ status }: { status: number }) => isSuccess(status),
    };
    const request = { url, method: 'GET', headers: { accept: '*/*', 'accept-encoding': 'identity' } };
    const send = (hop: DoorRequest) => door.send(hop, { policy, signal, background: true });
    const { response } = await followToEnd(request, send, this.#settings).catch((error) => {
      if (error.code !== 'ERR_BODY_TOO_LARGE') throw error;
      throw new CrawlError(error.code, `It is larger than ${policy.maxBytes} bytes; \`maxFileBytes\` sets the limit.`);
    });
    const { body, status } = response;
    if (!body) throw statusError(status);
    try {
      await this.#write(path, body);
    } catch (cause) {
      if (cause instanceof CrawlError) throw cause;
      const isNamesFault = /^(?:EISDIR|ENOTDIR|EEXIST|ENAMETOOLONG)$/.test((cause as NodeJS.ErrnoException).code ?? '');
      throw causedBy(isNamesFault ? 'ERR_FILE' : 'ERR_OUTPUT', `Cannot write ${path}`, cause);
    } finally {
      body.discard();
    }
  }

  async #write(path: string, body: Body): Promise<void> {
    const folder = await this.#makeFolder(dirname(path));
    const draft = join(folder, `.${randomUUID()}.part`);
    try {
      await writeFile(draft, body.chunks());
      await rename(draft, join(folder, basename(path)));
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** Goes down a step at a time, since a link that is already in the folder could lead out of it. */
  async #makeFolder(path: string): Promise<string> {
    await mkdir(this.#folder, { recursive: true });
    let folder = await realpath(this.#folder);
    for (const segment of relative(this.#folder, path).split(sep).filter(Boolean)) {
      folder = join(folder, segment);
      await mkdir(folder, { recursive: true });
      if ((await realpath(folder)) !== folder)
        throw new CrawlError('ERR_FILE', `${folder} is a link, and is not followed.`);
    }
    return folder;
  }
}
