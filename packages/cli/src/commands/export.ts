import type { ExportOptions } from '@mannerly/core';
import { type Command, Option } from 'commander';
import { inFlagTerms } from '../flags.js';
import { addStateCommand, stateOf } from '../state-command.js';
import { rowsToStdout } from '../terminal.js';

const EXAMPLES = `
Examples:
  mannerly export shop.db --out products.csv
  mannerly export shop.db --what failed`;

type Flags = Pick<ExportOptions, 'name' | 'what' | 'format' | 'overwrite'> & { out?: string };

export function addExportCommand(program: Command): void {
  const listings = ['rows', 'changes', 'failed', 'skipped'];
  addStateCommand(program, 'export')
    .summary("write out a crawl's rows, changes, failures or skips")
    .description('Write out what a state holds, without a request. The crawl may be running meanwhile.')
    .addOption(new Option('--what <list>', 'what to write').choices(listings).default('rows'))
    .option('-o, --out <file>', 'write here, not to standard output')
    .option('--format <format>', 'jsonl or csv (default: csv for a .csv file)')
    .option('--overwrite', 'replace a file that the state did not write')
    .addHelpText('after', EXAMPLES)
    .action(exportState);
}

async function exportState(_state: unknown, { out = '-', ...flags }: Flags, command: Command): Promise<void> {
  const state = stateOf(command);
  const { exportCrawl } = await import('@mannerly/core');
  await exportCrawl({ ...flags, state, wording: inFlagTerms, out: out === '-' ? rowsToStdout(flags.format) : out });
}
