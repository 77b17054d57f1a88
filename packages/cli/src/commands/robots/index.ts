import { type Command, Option } from 'commander';
import { count, each } from '../../flag-values.js';
import { addAgentFlags } from '../../flags.js';

const OVERVIEW = `
A source is a site (example.com, localhost:3000), a file, or - for standard input.

Examples:
  mannerly robots check robots.txt /cart --agent Googlebot --expect blocked
  mannerly robots lint example.com --site
  mannerly robots bots example.com/blog/
  mannerly robots diff example.com robots.txt
  mannerly robots watch example.com example.org --quiet

Exit codes: 0 all is well, 1 a failed expectation, an error or a change, 2 wrong call.`;

const SOURCE = 'a site, a file, or - for standard input';
const URLS = ['--urls <file>', 'a list or table of URLs or paths; - for standard input'] as const;
const JSON_FLAG = ['--json', 'write JSON'] as const;
const expectation = () =>
  new Option('--expect <verdict>', 'exit 1 on any other verdict').choices(['allowed', 'blocked']);

type Module = { run(command: Command): Promise<void> };

/** Each subcommand is loaded when it runs, so that checking a file loads no crawler. */
function addVisitFlagsAndAction(
  command: Command,
  load: () => Promise<Module>,
  flags: Parameters<typeof addAgentFlags>[1] = {},
): void {
  addAgentFlags(command, {
    maxWaitMs: 'give up if the turn is further off than this (default: 300)',
    headers: "send 'Name: value' to the site, as for a password; repeatable",
    ...flags,
  });
  // These commands keep no page's content, so what it may be used for does not arise.
  flagNamed(command, 'purpose').hideHelp();
  command.action(async () => (await load()).run(command));
}

const flagNamed = (command: Command, name: string) => command.options.find((flag) => flag.name() === name) as Option;

export function addRobotsCommand(program: Command): void {
  const robots = program
    .command('robots')
    .description('check, lint, compare and watch robots.txt')
    .addHelpText('after', OVERVIEW);

  const check = robots
    .command('check')
    .description('say whether a crawler may fetch each URL, and which line decides')
    .argument('<source>', SOURCE)
    .argument('[url...]', "URLs or paths (default: the source's own path, or /)")
    .option(...URLS)
    .option('--agent <name>', 'a crawler, such as Googlebot (default: mannerly); repeatable', each(String))
    .addOption(expectation())
    .option(...JSON_FLAG);
  addVisitFlagsAndAction(check, () => import('./check.js'), {
    engine: "polite, rfc9309, google, bing, yandex or seznam (default: a known bot's own, else polite); repeatable",
  });
  flagNamed(check, 'engine').argParser(each(String));

  const lint = robots
    .command('lint')
    .description('find mistakes, each with its effect and its fix')
    .argument('[source]', SOURCE)
    .option(
      '--site [site]',
      'also try it on real pages, by a small polite crawl; name the site if the source is a file',
    )
    .option('--strict', 'exit 1 on a warning too')
    .option(...JSON_FLAG);
  addVisitFlagsAndAction(lint, () => import('./lint.js'), {
    maxPages: 'with --site, the most pages to crawl (default: 20)',
  });

  const bots = robots
    .command('bots')
    .description("list which search and AI bots may fetch a URL, with the site's AI signals")
    .argument('<source>', SOURCE)
    .argument('[url]', "a URL or path (default: the source's own path, or /)")
    .option('--kind <kind>', 'only search, ai-training, ai-search, user, ads or archive; repeatable', each(String))
    .addOption(expectation())
    .option(...JSON_FLAG);
  addVisitFlagsAndAction(bots, () => import('./bots.js'));

  const anyEngine = { engine: 'compare only as this engine reads them (default: any that sees a change)' };
  const diff = robots
    .command('diff')
    .description('show what changes in meaning between two versions')
    .argument('<old>', SOURCE)
    .argument('<new>', 'the same')
    .option(...JSON_FLAG);
  addVisitFlagsAndAction(diff, () => import('./diff.js'), anyEngine);

  const watch = robots
    .command('watch')
    .description('look once at each site, keep what it serves, and fail on a change; made for cron')
    .argument('<site...>', 'a site, a file that lists sites, or - for such a list on standard input')
    .option('--folder <folder>', 'where the history is kept (default: robots-history)')
    .option('--quiet', 'print only changes and failures')
    .option('--history', 'show what was seen, and fetch nothing')
    .addOption(new Option('--days <n>', 'days of history (default: 30)').argParser(count).implies({ history: true }))
    .option('--json', 'write JSON Lines');
  addVisitFlagsAndAction(watch, () => import('./watch.js'), anyEngine);

  const page = robots
    .command('page')
    .description('write an HTML file in which to edit and test the rules offline')
    .argument('<source>', SOURCE)
    .argument('[url...]', 'URLs or paths to begin with')
    .requiredOption('-o, --out <file>', 'the HTML file to write; - for standard output')
    .option(...URLS)
    .option(...JSON_FLAG);
  addVisitFlagsAndAction(page, () => import('./page.js'));
}
