import type { Crawler, Summary } from '@mannerly/core';
import { isScraping, nextSteps } from './advice.js';
import { EXIT } from './exit.js';
import { inFlagTerms } from './flags.js';
import { onInterrupt } from './interrupt.js';
import { liveLine, summaryLines } from './report.js';
import { say, showLiveLine } from './terminal.js';

/** Enough to show what is wrong, while a wide crawl's thousands stay in its rows. */
const MAX_NOTES_OF_A_KIND = 3;

function noteProblems(crawler: Crawler): void {
  const seen = new Map<string, number>();
  const note = (label: string, url: string, { code, message }: { code: string; message: string }) => {
    const times = (seen.get(label + code) ?? 0) + 1;
    seen.set(label + code, times);
    if (times <= MAX_NOTES_OF_A_KIND) say(`${label}: ${url}: ${inFlagTerms(message)}`);
    if (times === MAX_NOTES_OF_A_KIND + 1) say(`${label}: more with ${code}, not shown`);
  };
  crawler.on('warning', (warning) => note('warning', warning.url, warning));
  crawler.on('failure', (failure) => note('failed', failure.url, failure));
  crawler.on('skip', ({ url, reason, message }) => {
    if (reason === 'deferred') note('deferred', url, { code: 'ERR_DEFERRED', message });
  });
}

/** Gives the fields of --select that no row has filled so far, which is how a mistyped selector shows. */
function watchEmptyFields(crawler: Crawler): Set<string> {
  const empty = new Set(Object.keys(crawler.settings.select ?? {}));
  const look = (item: unknown) => {
    for (const name of empty) if ((item as Record<string, unknown>)[name] !== null) empty.delete(name);
    if (empty.size === 0) crawler.off('item', look);
  };
  if (empty.size > 0) crawler.on('item', look);
  return empty;
}

function exitCode({ stopped, complete, pages }: Summary): number {
  if (stopped) return EXIT.interrupted;
  if (pages === 0) return EXIT.failed;
  return complete ? EXIT.complete : EXIT.deferred;
}

/** Runs a crawl in view of the user, who may interrupt it, and sets the exit code by how it ends. */
export async function runWatched(crawler: Crawler, start: () => Promise<Summary>): Promise<Summary> {
  onInterrupt(() => crawler.stop());
  noteProblems(crawler);
  const emptyFields = watchEmptyFields(crawler);
  let earlier = 0;
  crawler.on('start', ({ pages }) => {
    earlier = pages;
  });

  const startedAt = performance.now();
  const endLiveLine = showLiveLine(() =>
    liveLine(crawler.progress(), performance.now() - startedAt, Date.now(), earlier),
  );
  const summary = await start().finally(endLiveLine);

  for (const line of [
    ...summaryLines(summary, isScraping(crawler.settings)),
    ...(summary.items > 0 ? [...emptyFields] : []).map((name) => `--select ${name} matched nothing in this run.`),
    ...nextSteps(summary, crawler.settings),
  ]) {
    say(inFlagTerms(line));
  }
  process.exitCode = exitCode(summary);
  return summary;
}
