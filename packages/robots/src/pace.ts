import type { Engine } from './engines.js';
import type { Line } from './lines.js';
import { msUntilOpen, parseWindow, type TimeWindow } from './windows.js';

interface CrawlDelay {
  readonly line: number;
  readonly seconds: number;
}

interface RequestRate {
  readonly line: number;
  readonly requests: number;
  readonly seconds: number;
  readonly window?: TimeWindow;
}

interface VisitTime extends TimeWindow {
  readonly line: number;
}

export interface Pace {
  /** The longest, if the file gives several. */
  readonly crawlDelay?: CrawlDelay;
  readonly requestRates: readonly RequestRate[];
  readonly visitTimes: readonly VisitTime[];
}

const DECIMAL = /^(\d+(\.\d*)?|\.\d+)$/;
const DURATION = /^[\s["'(:=+]*(\d+(?:[.,]\d+)?(?:e\d+)?|[.,]\d+)\s*([a-z]*)/i;
const RATE = /^(\d+(?:\.\d+)?)\s*\/\s*(\d+(?:[.,]\d+)?)?\s*([a-z]*)\s*(.*)/i;
const UNIT_SECONDS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|milli)/i, 0.001],
  [/^(m|mins?|minutes?)$/i, 60],
  [/^(h|hrs?|hours?)$/i, 3600],
  [/^(d|days?)$/i, 86_400],
];
/** About 32 years: as good as never, and still a date when added to the time. */
const MAX_SECONDS = 1e9;

/** What Crawl-delay, Request-rate and Visit-time lines ask, as far as the engine honours them. */
export function readPace(lines: readonly Line[], { honours, syntax }: Engine): Pace {
  const pace: { crawlDelay?: CrawlDelay; requestRates: RequestRate[]; visitTimes: VisitTime[] } = {
    requestRates: [],
    visitTimes: [],
  };
  for (const { line, field, value } of lines) {
    if (!honours.includes(field)) continue;
    if (field === 'crawl-delay') {
      const seconds = syntax.forgiving || DECIMAL.test(value) ? parseDelay(value) : undefined;
      if (seconds !== undefined && seconds > (pace.crawlDelay?.seconds ?? -1)) pace.crawlDelay = { line, seconds };
    } else if (field === 'request-rate') {
      const rate = parseRate(value);
      if (rate) pace.requestRates.push({ line, ...rate });
    } else {
      const window = parseWindow(value);
      if (window) pace.visitTimes.push({ line, ...window });
    }
  }
  return pace;
}

/** A rate without a window is in force whenever no rate with one is. */
export function gapMs({ crawlDelay, requestRates }: Pace, now: number): number {
  const timed = requestRates.filter(({ window }) => window && msUntilOpen(window, now) === 0);
  const inForce = timed.length > 0 ? timed : requestRates.filter(({ window }) => !window);
  const seconds = inForce.reduce((gap, rate) => Math.max(gap, rate.seconds / rate.requests), crawlDelay?.seconds ?? 0);
  // Rounded up to whole milliseconds, after dropping the error that makes 2.007 * 1000 more than 2007.
  return Math.ceil(Math.round(Math.min(seconds, MAX_SECONDS) * 1e6) / 1000);
}

export function opensAt({ visitTimes }: Pace, now: number): number {
  if (visitTimes.length === 0) return now;
  return now + visitTimes.reduce((wait, window) => Math.min(wait, msUntilOpen(window, now)), Infinity);
}

function parseDelay(value: string): number | undefined {
  const [, amount, unit = ''] = DURATION.exec(value) ?? [];
  return amount ? toSeconds(amount, unit) : undefined;
}

function parseRate(value: string): Omit<RequestRate, 'line'> | undefined {
  const [, count, amount = '1', unit = '', rest = ''] = RATE.exec(value) ?? [];
  const requests = Number(count);
  if (!Number.isFinite(requests) || requests === 0) return undefined;
  const window = parseWindow(rest);
  return { requests, seconds: toSeconds(amount, unit), ...(window && { window }) };
}

function toSeconds(amount: string, unit: string): number {
  const scale = UNIT_SECONDS.find(([name]) => name.test(unit))?.[1] ?? 1;
  return Math.min(Number(amount.replace(',', '.')) * scale, MAX_SECONDS);
}
