import type { Crawler, Summary, Warning } from '@mannerly/core';
import { isPostgresUrl } from '@mannerly/scheduler';
import { GapLog } from './gaps.js';
import { clip, Sample } from './sample.js';
import { SkipLog } from './skips.js';

const MAX_BROKEN_LINKS = 500;
const MAX_WARNINGS = 100;

export interface Problem {
  url: string;
  /** A status or an error code. */
  label: string;
  message?: string;
  referrer?: string;
}

/** What the report remembers of a run. */
export interface RunRecord {
  startedAt: Date;
  userAgent: string;
  /** Other workers may have had a part in the crawl. */
  isShared: boolean;
  gaps: GapLog;
  skips: SkipLog;
  broken: Sample<Problem>;
  warnings: Sample<Problem>;
}

export interface CrawlReport {
  /** One self-contained page, without scripts. */
  html(summary: Summary): Promise<string>;
}

const problemOf = ({ url, code, message }: Warning): Problem => ({
  url: clip(url),
  label: code,
  message: clip(message),
});

/** Listens to one run of a crawler. Call it before the run begins. */
export function reportOn<Data, Item>(crawler: Crawler<Data, Item>): CrawlReport {
  const record: RunRecord = {
    startedAt: new Date(),
    userAgent: crawler.settings.userAgent,
    isShared: isPostgresUrl(crawler.settings.state ?? ''),
    gaps: new GapLog(),
    skips: new SkipLog(),
    broken: new Sample(MAX_BROKEN_LINKS),
    warnings: new Sample(MAX_WARNINGS),
  };
  crawler.on('hop', (hop) => record.gaps.add(hop));
  crawler.on('skip', (skip) => record.skips.add(skip));
  crawler.on('warning', (warning) => record.warnings.add(problemOf(warning)));
  crawler.on('page', ({ requestedUrl: url, status, error, referrer }) => {
    if (!error && status < 400) return;
    const problem = error ? problemOf({ url, ...error }) : { url: clip(url), label: String(status) };
    record.broken.add({ ...problem, referrer: referrer && clip(referrer) });
  });
  crawler.on('failure', (failure) => {
    // The site answered well and the crawl's own code failed, so no link is broken.
    if (failure.status && failure.status < 400) record.warnings.add(problemOf(failure));
  });
  return { html: async (summary) => (await import('./page.js')).reportPage(record, summary) };
}
