import type { Command } from 'commander';
import { formatWarning, resumptionLine } from '../advice.js';
import { refuseSharedFile, withOutputs } from '../files.js';
import { addCrawlerFlags, givenOptions } from '../flags.js';
import { startReport } from '../html-report.js';
import { withMarkdown } from '../markdown.js';
import { firstLine } from '../report.js';
import { gatherSeeds } from '../seeds.js';
import { say } from '../terminal.js';
import { runWatched } from '../watch.js';

const EXAMPLES = `
Examples:
  mannerly crawl example.com --max-pages 10 --out pages.jsonl
  mannerly crawl example.com/docs/ --exclude '*.pdf' --skipped skipped.jsonl
  mannerly crawl example.com/docs/ --out corpus/
  mannerly crawl --seeds urls.csv --max-depth 0
  mannerly crawl localhost:3000 --delay 0 --host-concurrency 8
  mannerly crawl example.com --state site.db --refresh --out pages.jsonl
  mannerly crawl shop.example --follow a.next --each .product \\
    --select 'name=h2' --select 'link=a@href' --out products.csv

Exit codes: 0 complete, 1 no page at all or a failed write, 2 wrong call,
3 URLs deferred, 130 interrupted.`;

export function addCrawlCommand(program: Command): void {
  const command = program
    .command('crawl')
    .summary('crawl sites and write a row for each page or item')
    .description('Crawl from each URL, as robots.txt allows, and write a row for each page or item.')
    .argument('[url...]', 'where to start; example.com means https, localhost:3000 http')
    .option('--seeds <file>', 'more URLs: a list, a CSV or TSV export, or - for standard input')
    .option('--report <file>', 'write an HTML page of outcomes, skips, broken links and gaps')
    .addHelpText('after', EXAMPLES)
    .action(crawl);
  addCrawlerFlags(command);
}

async function crawl(typed: string[], flags: { seeds?: string; report?: string }, command: Command): Promise<void> {
  refuseSharedFile(flags);
  const { urls, privateOrigins } = await gatherSeeds(typed, flags.seeds);
  const { options, finish } = await withMarkdown(withOutputs({ out: '-', ...givenOptions(command, privateOrigins) }));

  // Loaded last, so that help and mistakes are answered at once.
  const { createCrawler } = await import('@mannerly/core');
  const crawler = createCrawler(options);
  const writeReport = flags.report === undefined ? undefined : await startReport(crawler, flags.report);
  crawler.on('start', (start) => {
    say(firstLine(urls, crawler.settings));
    const warning = formatWarning(crawler.settings);
    if (warning) say(warning);
    if (start.round > 1 || start.pages + start.failed + start.queued > 0) say(resumptionLine(start, crawler.settings));
  });
  const summary = await runWatched(crawler, () => crawler.run(urls).then(finish));
  await writeReport?.(summary);
}
