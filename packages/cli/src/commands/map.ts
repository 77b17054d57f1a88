import type { MapOptions } from '@mannerly/agent';
import type { Command } from 'commander';
import { count } from '../flag-values.js';
import { addAgentFlags, inFlagTerms } from '../flags.js';
import { lookUp } from '../lookup.js';
import { counted } from '../report.js';
import { print, say, showLiveLine } from '../terminal.js';

const EXAMPLES = `
Examples:
  mannerly map example.com --include /blog/ --limit 50
  mannerly map example.com/docs/ | mannerly crawl --seeds - --max-depth 0 --out corpus/

Exit codes: 0 listed, 1 refused or failed, 2 wrong call, 3 try again later.`;

export function addMapCommand(program: Command): void {
  const command = program
    .command('map')
    .summary("list a site's URLs")
    .description('List the URLs that robots.txt allows, from llms.txt and sitemaps, or else from links.')
    .argument('<url>', 'a home page, or a folder of a site')
    .option('--limit <n>', 'the most URLs to list (default: 1000)', count)
    .option('--json', 'write JSON Lines, with titles, dates and sources')
    .addHelpText('after', EXAMPLES)
    .action(mapSite);
  addAgentFlags(command, {
    scope: "prefix (default: the URL's folder) or host",
    include: 'list only URLs that match; repeatable',
    exclude: true,
    maxPages: 'the most sitemaps or pages to fetch (default: 20)',
    headers: "send 'Name: value' to the URL's site; repeatable",
  });
}

function mapSite(typed: string, { limit, json }: { limit?: number; json?: boolean }, command: Command): Promise<void> {
  return lookUp<MapOptions>(typed, command, async (url, options) => {
    const { map } = await import('@mannerly/agent');
    let progress = { fetched: 0, found: 0 };
    const onProgress = (latest: typeof progress) => {
      progress = latest;
    };
    const endLiveLine = showLiveLine(
      () => `${counted(progress.found, 'URL')} from ${counted(progress.fetched, 'file')}`,
    );
    const { urls, cutBy, warnings } = await map(url, { ...options, limit, onProgress }).finally(endLiveLine);

    print(urls.map((entry) => `${json ? JSON.stringify(entry) : entry.url}\n`).join(''));
    for (const warning of warnings) say(`warning: ${warning.url}: ${inFlagTerms(warning.message)}`);
    say(inFlagTerms(`${counted(urls.length, 'URL')}.${cutBy ? ` There may be more: raise \`${cutBy}\`.` : ''}`));
  });
}
