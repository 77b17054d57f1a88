import { resolve } from 'node:path';
import type { CrawlerOptions } from '@mannerly/core';
import { UsageError } from './exit.js';
import { inFlagTerms } from './flags.js';
import { rowsToStdout } from './terminal.js';

const FILE_FLAGS = ['seeds', 'state', 'out', 'skipped', 'changes', 'report'] as const;

export function refuseSharedFile(flags: Partial<Record<(typeof FILE_FLAGS)[number], string>>): void {
  const owners = new Map<string, string>();
  for (const flag of FILE_FLAGS) {
    const path = flags[flag];
    if (!path || path === '-' || path.includes('://')) continue;
    const owner = owners.get(resolve(path));
    if (owner) throw new UsageError(`${path} is named twice. --${owner} and --${flag} each need their own file.`);
    owners.set(resolve(path), flag);
  }
}

/** Reads `-` as standard output, and has the messages in rows name flags. */
export function withOutputs(options: CrawlerOptions): CrawlerOptions {
  const { out, format, skipped, changes } = options;
  return {
    ...options,
    wording: inFlagTerms,
    ...(out === '-' && { out: rowsToStdout(format) }),
    ...(skipped === '-' && { skipped: rowsToStdout() }),
    ...(changes === '-' && { changes: rowsToStdout() }),
  };
}
