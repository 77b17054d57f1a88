import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { CrawlError } from '@mannerly/fetcher';
import type { Notes } from '@mannerly/scheduler';
import { cannotWrite } from './destination.js';

const HEAD_BYTES = 512;
const REMEMBERED_HEADS = 32;

/** A state knows the files that it wrote by how they begin, so they stay its own when a folder is moved. */
export function headOf(text: string): string {
  return Buffer.from(text.slice(0, 2 * HEAD_BYTES)).toString('latin1', 0, HEAD_BYTES);
}

export async function knownHeads(notes: Notes): Promise<string[]> {
  return (await notes.get<string[]>('heads')) ?? [];
}

/** To be called before the text is written, so that no kill can leave a file that the state does not know. */
export async function rememberHead(notes: Notes, text: string): Promise<void> {
  await notes.put('heads', [...new Set([headOf(text), ...(await knownHeads(notes))])].slice(0, REMEMBERED_HEADS));
}

export async function refuseForeignFile(path: string, heads: string[]): Promise<void> {
  if (!existsSync(path) || statSync(path).size === 0) return;
  const file = await open(path).catch(cannotWrite(path));
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  const start = buffer.toString('latin1', 0, bytesRead);
  if (heads.some((head) => start.startsWith(head) || head.startsWith(start))) return;
  throw new CrawlError(
    'ERR_OUTPUT_EXISTS',
    `${path} was not written by this crawl. Name another file, or replace it with \`overwrite\`.`,
  );
}

export function refuseSharedFile(paths: string[]): void {
  const shared = paths.map((path) => resolve(path)).find((path, index, all) => all.indexOf(path) < index);
  if (shared) throw new CrawlError('ERR_INVALID_OPTION', `${shared} is named for two outputs. Give each its own file.`);
}

export function refuseStateAsOutput(path: unknown, state: string | undefined): void {
  if (typeof path !== 'string' || !state || !existsSync(path) || !existsSync(state)) return;
  const [one, other] = [statSync(path), statSync(state)];
  if (one.dev !== other.dev || one.ino !== other.ino) return;
  throw new CrawlError('ERR_INVALID_OPTION', `${path} is the \`state\`, and cannot be an output too.`);
}
