#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addCrawlCommand } from './commands/crawl.js';
import { addExportCommand } from './commands/export.js';
import { addMapCommand } from './commands/map.js';
import { addMcpCommand } from './commands/mcp.js';
import { addReadCommand } from './commands/read.js';
import { addRetryCommand } from './commands/retry.js';
import { addRobotsCommand } from './commands/robots/index.js';
import { addStatusCommand } from './commands/status.js';
import { explainFailure } from './failure.js';
import { withRenderValue } from './flags.js';
import { explainMistake } from './mistakes.js';

const program = new Command('mannerly')
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText('after', '\nStart with:\n  mannerly crawl example.com --max-pages 10 --out pages.jsonl')
  .configureOutput({ outputError: (message, write) => write(explainMistake(message)) })
  .exitOverride();

for (const add of [addCrawlCommand, addStatusCommand, addExportCommand, addRetryCommand]) add(program);
for (const add of [addReadCommand, addMapCommand, addMcpCommand, addRobotsCommand]) add(program);

// A failed write of rows reaches its writer through a callback; lost help or progress needs no answer.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

program.parseAsync(withRenderValue(process.argv)).catch((error) => {
  process.exitCode = explainFailure(error);
});
