import type { Crawler, Start, Status, Summary } from '@mannerly/core';
import { counted, pagesAndFailures } from './report.js';

type Settings = Crawler['settings'];

export const isScraping = ({ select, each }: Settings): boolean => select !== undefined || each !== undefined;

/** A path as it has to be typed in a shell. */
const quoted = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);

/** A database's URL can hold a password, so it is never repeated. */
export const shownState = (state = ''): string => (state.includes('://') ? 'the database' : state);

/** The words that name a state in a command. */
export function stateWords({ state = '', name }: Settings): string {
  return `${state.includes('://') ? 'postgres://…' : quoted(state)}${name ? ` --name ${name}` : ''}`;
}

/** The URLs that a retry fetches: errors, and pages that still answered 429 or 5xx after their last try. */
export function retriable({ failed, statuses }: Summary | Status): number {
  return Object.entries(statuses).reduce((sum, [status, count]) => sum + (/^(429|5)/.test(status) ? count : 0), failed);
}

/** A file's name can promise a format that is not written. */
export function formatWarning({ out, format }: Settings): string | undefined {
  if (format || typeof out !== 'string' || !/\.(json|xlsx?|tsv|xml|html?|md)$/i.test(out)) return undefined;
  return `warning: ${out} will hold JSON Lines, an object a line. For a table use FILE.csv, and for Markdown DIR/.`;
}

/** What a run makes of the state that it finds. */
export function resumptionLine(start: Start, settings: Settings): string {
  const { refresh } = settings;
  const state = shownState(settings.state);
  const held = pagesAndFailures(start);
  if (refresh && start.pages + start.failed + start.queued === 0) return `Refreshing ${state}: round ${start.round}.`;
  if (start.wasFinished) return `${state} holds a finished crawl of ${held}. To fetch them again, add --refresh.`;
  return `Resuming from ${state}: ${held} so far, ${counted(start.queued, 'URL')} queued.`;
}

/** How to go on from the way that a run ended. */
export function nextSteps(summary: Summary, settings: Settings): string[] {
  const { stopped, deferred, notBefore, pages, earlier, items } = summary;
  const { state } = settings;
  const when = !stopped && deferred > 0 ? ` ${notBefore ? `after ${notBefore}` : 'later'}` : '';
  const goOn = state
    ? `To go on, run the same command again${when}.`
    : `Running it again${when} starts over. With --state FILE, a crawl goes on where it ended.`;

  if (stopped) return [goOn];
  // With --refresh the same command may begin the next round.
  const getRest = settings.refresh ? `To fetch just these, run it again${when} without --refresh.` : goOn;
  const lines = deferred > 0 ? [`${counted(deferred, 'URL')} deferred. ${getRest}`] : [];
  if (state && retriable(summary) > 0) lines.push(`To try the failures again: mannerly retry ${stateWords(settings)}`);
  if (isScraping(settings) && pages > 0 && earlier === 0 && items === 0 && !summary.changes) {
    const scripts = " Selectors see a page's source; for what its scripts add, use --render.";
    lines.push(`Nothing matched.${settings.render ? '' : scripts}`);
  }
  return lines;
}
