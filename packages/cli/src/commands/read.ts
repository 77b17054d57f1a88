import type { Reading, ReadOptions } from '@mannerly/agent';
import type { Command } from 'commander';
import { count } from '../flag-values.js';
import { addAgentFlags, inFlagTerms, READING_FLAGS } from '../flags.js';
import { lookUp } from '../lookup.js';
import { print, say } from '../terminal.js';

const EXAMPLES = `
Examples:
  mannerly read example.com/docs/intro > intro.md
  mannerly read example.com/manual.pdf --part 2 --json

Exit codes: 0 read, 1 refused or failed, 2 wrong call, 3 try again later.`;

type Flags = Pick<ReadOptions, 'part' | 'maxChars'> & { json?: boolean };

export function addReadCommand(program: Command): void {
  const command = program
    .command('read')
    .summary('write one page as Markdown')
    .description("Write a page's main content as Markdown, under front matter. Reads PDF, text and JSON too.")
    .argument('<url>', 'example.com means https, localhost:3000 http')
    .option('--part <n>', 'write only this part', count)
    .option('--max-chars <n>', 'size of a part (default: 20000 with --part, else the whole page)', count)
    .option('--json', 'write one JSON object, with the outline')
    .addHelpText('after', EXAMPLES)
    .action(readPage);
  addAgentFlags(command, {
    ...READING_FLAGS,
    headers: "send 'Name: value' to the URL's origin; repeatable",
  });
}

function withFlagNames(page: Reading): Reading {
  const incomplete = page.incomplete && { ...page.incomplete, message: inFlagTerms(page.incomplete.message) };
  return { ...page, notes: page.notes.map(inFlagTerms), incomplete };
}

function readPage(typed: string, { part, maxChars, json }: Flags, command: Command): Promise<void> {
  return lookUp<ReadOptions>(typed, command, async (url, options) => {
    const { read, withFrontMatter } = await import('@mannerly/agent');
    const page = withFlagNames(await read(url, { ...options, part, maxChars }));
    print(json ? `${JSON.stringify(page)}\n` : withFrontMatter(page));
    if (page.part < page.parts) say(`Part ${page.part} of ${page.parts}. For the next: --part ${page.part + 1}`);
  });
}
