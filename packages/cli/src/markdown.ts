import { existsSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { CrawlerOptions, Summary } from '@mannerly/core';
import { UsageError } from './exit.js';

/** A name without a closing slash is a folder only if one is there and Markdown was asked for. */
function folderIn({ out, mapper }: CrawlerOptions): string | undefined {
  if (typeof out !== 'string') return undefined;
  const isFolder = out.endsWith('/') || out.endsWith(sep) || (mapper && existsSync(out) && statSync(out).isDirectory());
  return isFolder ? out : undefined;
}

interface Plan {
  options: CrawlerOptions;
  /** To be called when the run has ended. */
  finish(summary: Summary): Promise<Summary>;
}

/** Gives --markdown and `--out DIR/` their meaning. */
export async function withMarkdown(options: CrawlerOptions): Promise<Plan> {
  const path = folderIn(options);
  const rival = path && (['format', 'select', 'each', 'body'] as const).find((name) => options[name]);
  if (rival) throw new UsageError(`--${rival} is for rows, and --out ${path} writes a Markdown file for each page.`);
  if (!path && !options.mapper) return { options, finish: async (summary) => summary };

  const { markdownRows, openMarkdownFolder } = await import('@mannerly/agent');
  const folder = path ? await openMarkdownFolder(path) : undefined;
  return {
    options: { ...options, mapper: markdownRows, out: folder?.write ?? options.out },
    async finish(summary) {
      if (options.state) await folder?.syncWith(options.state, options.name);
      return summary;
    },
  };
}
