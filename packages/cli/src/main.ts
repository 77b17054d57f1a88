#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addCrawlCommand } from './commands/crawl.js';
import { addExportCommand } from './commands/export.js';
import { addMapCommand } from './commands/map.js';
import { addMcpCommand } from './commands/mcp.js';
import { addReadCommand } from './commands/read.js';
import { addRetryCommand } from './commands/retry.js';
import { addRobotsCommand } from './commands/robots/index.js';
import { addStatusCommand } from './commands/status.js';
import { EXIT, UsageError } from './exit.js';
import { inFlagTerms, withRenderValue } from './flags.js';
import { explainMistake } from './mistakes.js';
import { say } from './terminal.js';

const program = new Command('mannerly')
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText('after', '\nStart with:\n  mannerly crawl example.com --max-pages 10 --out pages.jsonl')
  .configureOutput({ outputError: (message, write) => write(explainMistake(message)) })
  .exitOverride();

for (const add of [addCrawlCommand, addStatusCommand, addExportCommand, addRetryCommand]) add(program);
for (const add of [addReadCommand, addMapCommand, addMcpCommand, addRobotsCommand]) add(program);

type Failure = Error & { code?: string; cause?: NodeJS.ErrnoException };

const OUTPUT_REMEDIES: Record<string, string> = {
  ENOENT: 'Make its folder first.',
  EISDIR: 'That is a folder. Name a file, or for a crawl into Markdown files, end --out with a slash.',
};

/** An output that cannot even be opened was named wrongly, unless the disk has no room for it. */
function isDisksFault({ code, cause }: Failure): boolean {
  if (code !== 'ERR_OUTPUT') return code === 'ERR_STATE';
  return !/^(open|mkdir)$/.test(cause?.syscall ?? '') || /^(ENOSPC|EDQUOT)$/.test(cause?.code ?? '');
}

/** Explains an expected failure and gives its exit code. Anything else is a bug, and keeps its stack. */
function explain(error: Failure): number {
  // Commander has already printed the help or the mistake.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.complete : EXIT.wrongCall;
  // The reader has all it wants, as in `mannerly crawl … | head`.
  if (error.cause?.code === 'EPIPE') return EXIT.complete;
  if (!(error instanceof UsageError) && error.name !== 'CrawlError') throw error;

  say(`error: ${inFlagTerms(error.message)}`);
  const remedy = error.code === 'ERR_OUTPUT' && OUTPUT_REMEDIES[error.cause?.code ?? ''];
  if (remedy) say(remedy);
  return isDisksFault(error) ? EXIT.failed : EXIT.wrongCall;
}

// A failed write of rows reaches its writer through a callback; lost help or progress needs no answer.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

program.parseAsync(withRenderValue(process.argv)).catch((error: Failure) => {
  process.exitCode = explain(error);
});
