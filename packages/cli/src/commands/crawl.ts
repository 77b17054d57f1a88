import { resolve } from 'node:path';
import type { Summary } from '@mannerly/core';
import type { Command } from 'commander';
import { EXIT, UsageError } from '../exit.js';
import { each, url } from '../flag-values.js';
import { addCrawlerFlags, crawlerOptions } from '../flags.js';
import { gatherSeeds } from '../seeds.js';
import { rowsToStdout } from '../terminal.js';
import { runWatched } from '../watch.js';

const EXAMPLES = `
Examples:
  mannerly crawl example.com --max-pages 10 --out pages.jsonl
  mannerly crawl example.com/docs/ --exclude '*.pdf' --skipped skipped.jsonl
  mannerly crawl --seeds urls.csv --max-depth 0
  mannerly crawl localhost:3000 --delay 0 --host-concurrency 8

Exit codes: 0 complete, 1 no page at all, 2 wrong call, 3 URLs deferred,
130 interrupted.`;

interface Flags {
  seeds?: string;
  out?: string;
  skipped?: string;
  privateOrigin?: string[];
}

export function addCrawlCommand(program: Command): void {
  const command = program
    .command('crawl')
    .summary('crawl sites and write one JSON line for each page')
    .description('Crawl from each URL, as robots.txt allows, and write one JSON line for each page.')
    .argument('[url...]', 'where to start; example.com means https, localhost:3000 http')
    .option('--seeds <file>', 'more URLs: a list, a CSV or TSV export, or - for standard input')
    .addHelpText('after', EXAMPLES)
    .action(crawl);
  addCrawlerFlags(command);
  const origins = each((text) => url(text).origin);
  command
    .optionsGroup('Your own sites:')
    .option('--private-origin <origin>', 'allow one private origin; repeatable', origins);
}

async function crawl(typed: string[], flags: Flags, command: Command): Promise<void> {
  refuseSharedFile(flags);
  const options = crawlerOptions(command);
  const { urls, privateOrigins } = await gatherSeeds(typed, flags.seeds);
  const destination = (path: string) => (path === '-' ? rowsToStdout() : path);

  // Loaded last, so that help and mistakes are answered at once.
  const { createCrawler } = await import('@mannerly/core');
  const crawler = createCrawler({
    allowPrivate: privateOrigins.concat(flags.privateOrigin ?? []),
    ...options,
    out: destination(flags.out ?? '-'),
    skipped: flags.skipped === undefined ? undefined : destination(flags.skipped),
  });
  process.exitCode = exitCode(await runWatched(crawler, urls));
}

function refuseSharedFile({ seeds, out, skipped }: Flags): void {
  const paths = [seeds, out, skipped].flatMap((path) => (path && path !== '-' ? resolve(path) : []));
  const shared = paths.find((path, index) => paths.indexOf(path) < index);
  if (shared) throw new UsageError(`${shared} is named twice. --seeds, --out and --skipped each need their own file.`);
}

function exitCode({ stopped, complete, pages }: Summary): number {
  if (stopped) return EXIT.interrupted;
  if (pages === 0) return EXIT.failed;
  return complete ? EXIT.complete : EXIT.deferred;
}
