import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { chmod, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { causedBy } from '../caused-by.js';

const DRAFT_SUFFIX = /\.[\da-f]{8}\.mannerly-draft$/;
const ABANDONED_AFTER_MS = 3600_000;

/** A file's path, or a stream such as `process.stdout`. */
export type Destination = string | Writable;

export function cannotWrite(destination: unknown): (cause: unknown) => never {
  return (cause) => {
    // An error in reading the rows passes through here too, and keeps its own message.
    if (/^(?:Crawl|Store)Error$/.test((cause as Error)?.name)) throw cause;
    throw causedBy(
      'ERR_OUTPUT',
      `Cannot write to ${typeof destination === 'string' ? destination : 'the output'}`,
      cause,
    );
  };
}

/** A pipe or a device has a path, but cannot be replaced or written twice. */
export function isFile(destination: unknown): destination is string {
  if (typeof destination !== 'string') return false;
  try {
    const found = statSync(destination);
    return found.isFile() && !destination.startsWith('/dev/std');
  } catch {
    return true;
  }
}

/** Takes text, and resolves when it is written. */
export interface TextSink {
  write(text: string): Promise<void>;
  close(): Promise<void>;
}

export async function openSink(destination: Destination, flags: 'a' | 'w'): Promise<TextSink> {
  const fail = cannotWrite(destination);
  if (typeof destination === 'string') {
    const file = await open(destination, flags).catch(fail);
    return { write: (text) => file.writeFile(text).catch(fail), close: () => file.close() };
  }
  // The error reaches the write's callback. Without a listener it would also end the process.
  const ignore = () => {};
  destination.on('error', ignore);
  return {
    write: (text) =>
      new Promise<void>((resolve, reject) => {
        destination.write(text, (error) => (error ? reject(error) : resolve()));
      }).catch(fail),
    close: async () => void destination.off('error', ignore),
  };
}

async function pour(texts: AsyncIterable<string>, destination: Destination): Promise<void> {
  const sink = await openSink(destination, 'w');
  try {
    for await (const text of texts) await sink.write(text);
  } finally {
    await sink.close();
  }
}

/** Removes the drafts that a kill has left. A recent one may be another writer's. */
async function removeAbandonedDrafts(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    if (!DRAFT_SUFFIX.test(name) || name.replace(DRAFT_SUFFIX, '') !== basename(path)) continue;
    const draft = join(dirname(path), name);
    if (Date.now() - (await stat(draft)).mtimeMs > ABANDONED_AFTER_MS) await rm(draft);
  }
}

/** Writes a whole output. A file keeps its old content until the new is complete. */
export async function writeWhole(destination: Destination, texts: AsyncIterable<string>): Promise<void> {
  if (!isFile(destination)) return pour(texts, destination);
  await (await openSink(destination, 'a')).close();
  const path = await realpath(destination);
  // Tidying is no reason to fail, as when another writer does it at the same time.
  await removeAbandonedDrafts(path).catch(() => {});
  const draft = `${path}.${randomBytes(4).toString('hex')}.mannerly-draft`;
  try {
    await (await openSink(draft, 'w')).close();
    await chmod(draft, (await stat(path)).mode);
    await pour(texts, draft);
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    cannotWrite(destination)(cause);
  }
}
