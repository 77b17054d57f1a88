import type { Crawler, Progress, SkipReason, Status, Summary } from '@mannerly/core';

const WAITS: Record<NonNullable<Progress['waiting']>['why'], string> = {
  delay: '--delay',
  'crawl-delay': 'Crawl-delay',
  'back-off': 'backing off after errors',
  failures: 'too many errors in a row',
  'retry-after': 'Retry-After',
  'visit-time': 'Visit-time',
  'robots-retry': 'retrying robots.txt',
  elsewhere: 'another worker',
  budget: '--max-requests-per-minute',
};

const SKIPS: Record<SkipReason, string> = {
  robots: 'disallowed by robots.txt',
  reserved: 'reserved by the site from this use (--purpose)',
  deferred: 'left for later',
  scope: 'outside the scope (--scope)',
  excluded: 'filtered out (--include, --exclude)',
  depth: 'too deep (--max-depth)',
  nofollow: 'on pages marked nofollow',
  trap: 'in what looks like an endless run of URLs',
  limit: 'past the page limit (--max-pages)',
  duplicate: 'already seen',
  invalid: 'not valid URLs',
};

const MAX_FAILURES_SHOWN = 5;

/** `toLocaleString` would load locale data, which costs a short command a good part of its time. */
const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 10) return `${Math.round(ms / 100) / 10} s`;
  if (seconds < 120) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 6) / 10} h`;
}

/** The two settings that most often surprise: how far the crawl goes, and how fast. */
export function firstLine(seeds: string[], { scope, delayMs }: Crawler['settings']): string {
  const [first] = seeds;
  const only = first !== undefined && seeds.length === 1 ? new URL(first) : undefined;
  const reach = {
    prefix: only ? `under ${only.host}${only.pathname.replace(/[^/]*$/, '')}` : "under each seed's folder",
    host: `on ${only?.host ?? "each seed's host"}`,
    domain: `in the domain of ${only?.hostname ?? 'each seed'}`,
    all: 'on any site',
  }[scope];
  const from = only ? '' : ` from ${counted(seeds.length, 'seed')}`;
  return `Crawling${from} ${reach} (--scope ${scope}), ${delayMs / 1000} s gap or more (--delay).`;
}

/** `earlier` pages were fetched before this run, and so are no part of its rate. */
export function liveLine(progress: Progress, elapsedMs: number, now: number, earlier = 0): string {
  const { pages, failed, queued, inFlight, waiting } = progress;
  const perSecond = (Math.max(0, pages - earlier) * 1000) / elapsedMs;
  const rate = perSecond >= 0.5 ? `${perSecond.toFixed(1)}/s` : `${(perSecond * 60).toFixed(1)}/min`;
  const parts = [counted(pages, 'page'), failed > 0 && `${grouped(failed)} failed`, `${grouped(queued)} queued`, rate];
  if (inFlight > 0) parts.push(`${inFlight} fetching`);
  // The host goes last, since a narrow terminal cuts off the end of the line.
  if (waiting)
    parts.push(`waiting ${duration(Math.max(0, waiting.untilMs - now))} (${WAITS[waiting.why]}) for ${waiting.host}`);
  return parts.filter(Boolean).join(', ');
}

export function pagesAndFailures({ pages, failed }: Pick<Status, 'pages' | 'failed'>): string {
  return counted(pages, 'page') + (failed > 0 ? ` and ${counted(failed, 'failure')}` : '');
}

function tallyLines({ statuses, errors, skipped, changes }: Summary | Status): string[] {
  const tally = (counts: Partial<Record<string, number>>, label: (key: string) => string) =>
    Object.entries(counts).flatMap(([key, count]) => (count ? `${grouped(count).padStart(9)}  ${label(key)}` : []));
  const lines = [
    ...tally(statuses, (status) => `answered ${status}`),
    ...tally(errors, (code) => `failed with ${code}`),
    ...tally(skipped, (reason) => `skipped: ${SKIPS[reason as SkipReason]}`),
  ];
  if (!changes) return lines;
  const kinds = (['new', 'changed', 'gone', 'unchanged'] as const).map((kind) => `${grouped(changes[kind])} ${kind}`);
  return [...lines, `Since the crawl before: ${kinds.join(', ')}.`];
}

export function summaryLines(summary: Summary, isScraping: boolean): string[] {
  const { pages, failed, earlier, items, failures, problem } = summary;
  const ending = summary.stopped ? 'Stopped' : summary.complete ? 'Done' : 'Incomplete';
  const time = `in ${duration(summary.elapsedMs)}`;
  const when =
    earlier > 0 ? `, ${grouped(Math.max(0, pages + failed - earlier))} of them in this run, ${time}` : ` ${time}`;
  const scraped = isScraping ? ` This run scraped ${counted(items, 'item')}.` : '';
  const lines = [`${ending}: ${pagesAndFailures(summary)}${when}.${scraped}`, ...tallyLines(summary)];
  if (failures.length > 0) lines.push('First failures:');
  for (const { url, code, status } of failures.slice(0, MAX_FAILURES_SHOWN)) lines.push(`  ${url} (${status ?? code})`);
  if (problem) lines.push(`No page was fetched. ${problem}`);
  return lines;
}

export function statusLines(status: Status): string[] {
  const { finished, queued, round } = status;
  const refresh = round > 1 ? ` (refresh ${round - 1})` : '';
  const left = queued > 0 ? `, ${grouped(queued)} ${finished ? 'past the page limit' : 'queued'}` : '';
  return [
    `${finished ? 'Finished' : 'Unfinished'}${refresh}: ${pagesAndFailures(status)}${left}.`,
    ...tallyLines(status),
    ...(status.workers ?? []).map(
      ({ name, hosts, since }) => `Worker ${name} holds ${counted(hosts, 'host')}, since ${since}.`,
    ),
  ];
}
