import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { causedBy, digest, type ExportOptions, exportCrawl, type StateAddress, safeSegment } from '@mannerly/core';
import { withFrontMatter } from './front-matter.js';

interface Row {
  url: string;
  markdown?: string;
  change?: string;
}

/** Keeps a path within what file systems take. */
const MAX_FOLDERS = 8;

/**
 * The name depends on the URL alone, so it is the same in every run. The digest tells apart what a path cannot:
 * queries, schemes, `a` and `a/`, and `A` and `a` on a disk that ignores case.
 */
function pathFor(href: string): string {
  const { host, pathname } = new URL(href);
  const segments = pathname.split('/').map((segment) => percentDecode(segment));
  const name = segments.pop()?.replace(/\.(?:html?|md)$/i, '') || 'index';
  // No folder may take the name of a page's file.
  const folders = segments.filter(Boolean).map((folder) => safeSegment(folder).replace(/\.(md)$/i, '_$1'));
  const file = safeSegment(`${name}.md`, `-${digest(href).slice(0, 12)}`);
  return join(safeSegment(host), ...folders.slice(0, MAX_FOLDERS), file);
}

async function replace(path: string, text: string): Promise<void> {
  // A file that is as it was keeps its date, by which an indexer knows to pass it over.
  if (text === (await readFile(path, 'utf8').catch(() => undefined))) return;
  await mkdir(dirname(path), { recursive: true });
  // The workers of a fleet may share the folder.
  const draft = `${path}.${randomBytes(4).toString('hex')}`;
  await writeFile(draft, text);
  await rename(draft, path);
}

async function* listed(where: StateAddress, what: ExportOptions['what']): AsyncGenerator<Row> {
  const out = new PassThrough();
  exportCrawl({ ...where, what, out }).then(
    () => out.end(),
    (error) => out.destroy(error),
  );
  try {
    for await (const line of createInterface({ input: out })) yield JSON.parse(line);
  } finally {
    out.destroy();
  }
}

/** A folder with a Markdown file for each page. */
export interface MarkdownFolder {
  /** The `out` of a crawler whose `mapper` is `markdownRows`. */
  write(row: unknown): Promise<void>;
  /** Writes every page that a state holds, and removes those that its last refresh found gone. `name` is a fleet's. */
  syncWith(state: string, name?: string): Promise<void>;
}

export async function openMarkdownFolder(folder: string): Promise<MarkdownFolder> {
  const fail = (cause: unknown) => Promise.reject(causedBy('ERR_OUTPUT', `Cannot write to ${folder}`, cause));
  await mkdir(folder, { recursive: true }).catch(fail);

  async function write(row: unknown): Promise<void> {
    const { url, markdown } = row as Row;
    if (markdown === undefined) return;
    await replace(join(folder, pathFor(url)), withFrontMatter({ ...(row as Row), markdown })).catch(fail);
  }

  async function syncWith(state: string, name?: string): Promise<void> {
    for await (const { url, change } of listed({ state, name }, 'changes')) {
      if (change === 'gone') await rm(join(folder, pathFor(url)), { force: true }).catch(fail);
    }
    for await (const row of listed({ state, name }, 'rows')) await write(row);
  }

  return { write, syncWith };
}
