import { Console } from 'node:console';
import type { ToolOptions } from '@mannerly/agent';
import type { Command } from 'commander';
import { count } from '../flag-values.js';
import { addAgentFlags, givenOptions, READING_FLAGS } from '../flags.js';
import { say } from '../terminal.js';

const DESCRIPTION = `Serve the tools fetch, crawl, map and check_robots to an MCP client, on standard input and output.

These flags hold for every call, and no argument of a tool loosens them. A URL that robots.txt disallows is refused, \
even when a person pasted it.`;

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .summary('serve web tools to an AI agent')
    .description(DESCRIPTION)
    .option('--max-chars <n>', 'page text in one reply (default: 20000)', count)
    .addHelpText('after', '\nExample:\n  mannerly mcp --user-agent "TideBot/1.0 (+https://example.com/bot)"')
    .action(mcp);
  addAgentFlags(command, {
    ...READING_FLAGS,
    renderConcurrency: true,
    hostConcurrency: true,
    maxRequestsPerMinute: true,
  });
}

async function mcp({ maxChars }: ToolOptions, command: Command): Promise<void> {
  // Standard output belongs to the protocol, whatever a library may log.
  globalThis.console = new Console(process.stderr);
  const { createTools, loadMcp } = await import('@mannerly/agent');
  const tools = createTools({ ...givenOptions<ToolOptions>(command), maxChars });
  const { serve } = await loadMcp();
  if (process.stdin.isTTY) say('Waiting for an MCP client on standard input. Ctrl-C ends it.');
  await serve(tools, (error) => say(`error: ${error.message}`));
}
