import type { Command } from 'commander';
import { UsageError } from './exit.js';

/** Adds a command that works on a state, which it takes as its argument or as --state. */
export function addStateCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('[state]', 'the file or postgres:// URL that `crawl --state` was given')
    .option('--state <file|url>', 'the same, as a flag')
    .option('--name <name>', "the crawl's name in that database");
}

export function stateOf(command: Command): string {
  const [state, rival] = [...command.args, command.getOptionValue('state')].filter(Boolean);
  if (state && !rival) return state;
  throw new UsageError(`Name one state, as in: mannerly ${command.name()} crawl.db`);
}
