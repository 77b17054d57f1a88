import type { Command } from 'commander';
import { statusLines } from '../report.js';
import { addStateCommand, stateOf } from '../state-command.js';
import { print } from '../terminal.js';

export function addStatusCommand(program: Command): void {
  addStateCommand(program, 'status')
    .summary('show how far a crawl has come')
    .description('Show how far the crawl in a state has come. It may be running meanwhile.')
    .option('--json', 'write one JSON object')
    .action(status);
}

async function status(
  _state: unknown,
  { json, name }: { json?: boolean; name?: string },
  command: Command,
): Promise<void> {
  const state = stateOf(command);
  const { crawlStatus } = await import('@mannerly/core');
  const found = await crawlStatus({ state, name });
  print(`${json ? JSON.stringify(found) : statusLines(found).join('\n')}\n`);
}
