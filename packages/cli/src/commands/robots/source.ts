import { createReadStream, existsSync, statSync } from 'node:fs';
import type { FetchedRobots, VisitOptions } from '@mannerly/workbench';
import type { Command } from 'commander';
import { UsageError } from '../../exit.js';
import { givenOptions } from '../../flags.js';
import { isLiteralHost, notAUrl, toUrl } from '../../url.js';

/** Forty times what any engine reads. */
const MAX_FILE_BYTES = 20 * 1024 * 1024;
/** No top-level domain has these names, so a missing robots.txt is never looked up as a host. */
const FILE_NAME = /^[^/:]*\.(txt|csv|tsv|bak|old|orig|tmp)$|^robots(\.txt)?\.[\w-]+$/i;

/** A robots.txt, wherever it came from. Only a site can fail to give a `file`. */
export interface Source extends Partial<FetchedRobots> {
  name: string;
  site?: URL;
}

/** The site that an argument names, or nothing if it names a file or standard input. */
export function siteIn(typed: string): URL | undefined {
  if (typed === '-' || (existsSync(typed) && !statSync(typed).isDirectory())) return undefined;
  const site = FILE_NAME.test(typed) ? undefined : toUrl(typed.trim());
  if (site) return site;
  const advice = typed.includes('@') ? ' A password needs the scheme: https://user:password@host' : '';
  throw new UsageError(`${notAUrl(typed)} Nor is there a file of that name.${advice}`);
}

export function refuseSharedInput(...typed: (string | undefined)[]): void {
  if (typed.filter((each) => each === '-').length > 1) throw new UsageError('Only one input can be standard input.');
}

export const inputName = (typed: string) => (typed === '-' ? 'standard input' : typed);
export const openInput = (typed: string) => (typed === '-' ? process.stdin : createReadStream(typed));

export async function readFile(typed: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of openInput(typed)) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) throw new Error('it is over 20 MiB, and engines read only 500 KiB');
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new UsageError(`Cannot read ${inputName(typed)} (${(cause as Error).message}).`, { cause });
  }
  return Buffer.concat(chunks);
}

/** The flags for a visit to sites that the user typed. */
export function visitOptions(command: Command, ...sites: URL[]): VisitOptions {
  const chosen = sites.filter(isLiteralHost).map(({ origin }) => origin);
  // The `--out` of `page` shares only its name with the crawler's.
  const { out: _, ...options } = givenOptions<VisitOptions & { out?: string }>(command, chosen);
  // `check` takes several engines, which judge the file and have no say in fetching it.
  return Array.isArray(options.engine) ? { ...options, engine: undefined } : options;
}

export async function readSource(typed: string, command: Command): Promise<Source> {
  const site = siteIn(typed);
  if (!site) return { name: inputName(typed), file: await readFile(typed) };
  const { fetchRobots } = await import('@mannerly/workbench');
  return { name: `${site.origin}/robots.txt`, site, ...(await fetchRobots(site, visitOptions(command, site))) };
}
