import type { Crawler, Summary } from '@mannerly/core';
import { inFlagTerms } from './flags.js';
import { onInterrupt } from './interrupt.js';
import { firstLine, liveLine, summaryLines } from './report.js';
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
  crawler.on('page', ({ url, error }) => error && note('failed', url, error));
  crawler.on('skip', ({ url, reason, message }) => {
    if (reason === 'deferred') note('deferred', url, { code: 'ERR_DEFERRED', message });
  });
}

/** Runs a crawl in view of the user, who may interrupt it. */
export async function runWatched(crawler: Crawler, seeds: string[]): Promise<Summary> {
  onInterrupt(() => crawler.stop());
  noteProblems(crawler);
  say(firstLine(seeds, crawler.settings));

  const startedAt = performance.now();
  const endLiveLine = showLiveLine(() => liveLine(crawler.progress(), performance.now() - startedAt, Date.now()));
  const summary = await crawler.run(seeds).finally(endLiveLine);

  for (const line of summaryLines(summary)) say(inFlagTerms(line));
  return summary;
}
