import type { Command } from 'commander';
import { retriable, shownState, stateWords } from '../advice.js';
import { refuseSharedFile, withOutputs } from '../files.js';
import { addCrawlerFlags, givenOptions } from '../flags.js';
import { withMarkdown } from '../markdown.js';
import { counted } from '../report.js';
import { addStateCommand, stateOf } from '../state-command.js';
import { say } from '../terminal.js';
import { runWatched } from '../watch.js';

const DESCRIPTION = `Fetch the failed URLs of a state again, and what they newly lead to.

Flags that you leave out are as the crawl had them, but for these. A state keeps no --header, --header-for, \
--proxy, --ca, --signing-key or --markdown, so give those again. Rows are written only if you give --out.`;

export function addRetryCommand(program: Command): void {
  const command = addStateCommand(program, 'retry')
    .summary("fetch a crawl's failed URLs again")
    .description(DESCRIPTION)
    .addHelpText('after', '\nExample:\n  mannerly retry shop.db --timeout 90 --out products.csv')
    .action(retry);
  addCrawlerFlags(command, ['state', 'name', 'refresh', 'trustLastmod']);
}

async function retry(_state: unknown, flags: { out?: string; name?: string }, command: Command): Promise<void> {
  const state = stateOf(command);
  refuseSharedFile({ ...flags, state });
  const { createCrawler, crawlStatus } = await import('@mannerly/core');
  const { name } = flags;
  const { options, finish } = await withMarkdown(withOutputs({ ...givenOptions(command), state, name }));
  const crawler = createCrawler(options);
  const failed = retriable(await crawlStatus({ state, name }));

  const shown = shownState(state);
  say(failed > 0 ? `Retrying ${counted(failed, 'failed URL')} from ${shown}.` : `${shown} holds no failed URL.`);
  const { items } = await runWatched(crawler, () => crawler.retry().then(finish));
  if (items > 0 && !flags.out)
    say(`The rows are in the state. To write them: mannerly export ${stateWords(crawler.settings)} --out FILE`);
}
