import { header, headerList, type ResponseHeaders } from './message.js';

/** For a quota that is spent with no word on when it returns. */
const UNSTATED_RESET_MS = 1000;
/** Keeps the end of any pause a date that can be stored and shown. */
const MAX_PAUSE_MS = 366 * 24 * 3600 * 1000;
/** No delay is this many seconds long (31 years), so a larger number is a Unix time. */
const UNIX_SECONDS = 1e9;
const UNIX_MILLISECONDS = 1e12;

const COUNTERS = ['ratelimit', 'x-ratelimit', 'x-rate-limit'].map((prefix) => ({
  remaining: `${prefix}-remaining`,
  reset: `${prefix}-reset`,
}));
const ASKING_HEADERS = ['retry-after', 'ratelimit', ...COUNTERS.map(({ remaining }) => remaining)];

/** The asctime form of an HTTP date names no zone, and would be read as local time. */
function parseHttpDate(text = ''): number {
  return Date.parse(/:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
}

function delayOf(text: string | undefined, sentAt: number): number | undefined {
  if (!text) return undefined;
  const value = /^[\d\s.+-]+$/.test(text) ? Number(text) : undefined;
  if (value !== undefined && !(value >= UNIX_SECONDS)) return value >= 0 ? value * 1000 : undefined;
  const moment = value === undefined ? parseHttpDate(text) : value * (value < UNIX_MILLISECONDS ? 1000 : 1);
  const delay = moment - sentAt;
  return Number.isNaN(delay) ? undefined : delay;
}

/** A proxy may repeat the header, or join the repeats with commas. The longest wait stands. */
function retryAfterMs(headers: ResponseHeaders, sentAt: number): number | undefined {
  const field = headers['retry-after'];
  if (!field) return undefined;
  const values = [field].flat().flatMap((value) => (/^[\d\s,]+$/.test(value) ? value.split(',') : value));
  const delays = values.flatMap((value) => delayOf(value.trim(), sentAt) ?? []);
  return delays.length > 0 ? delays.reduce((longest, delay) => Math.max(longest, delay)) : undefined;
}

function spentQuotaMs(headers: ResponseHeaders, sentAt: number): number {
  let pause = 0;
  if (headers.ratelimit) {
    const field = headerList(headers, 'ratelimit');
    // Today's draft lists quotas as `"name";r=0;t=20`; an older one had `limit=60, remaining=0, reset=20`.
    for (const quota of /\bremaining=/.test(field) ? [field] : field.split(',')) {
      if (!/\b(?:r|remaining)=0(?![\d.])/.test(quota)) continue;
      pause = Math.max(pause, delayOf(quota.match(/\b(?:t|reset)=(\d+)/)?.[1], sentAt) ?? UNSTATED_RESET_MS);
    }
  }
  for (const { remaining, reset } of COUNTERS) {
    const left = header(headers, remaining);
    if (!left || Number.parseFloat(left) !== 0) continue;
    pause = Math.max(pause, delayOf(header(headers, reset), sentAt) ?? UNSTATED_RESET_MS);
  }
  return pause;
}

/** How long an answer asks its host to be left alone: by Retry-After, or else by a RateLimit quota that is spent. */
export function pauseAskedFor(headers: ResponseHeaders, now: number): number {
  if (!ASKING_HEADERS.some((name) => name in headers)) return 0;
  // A moment counts from the answer's own Date, so that two clocks need not agree.
  const sentAt = parseHttpDate(header(headers, 'date')) || now;
  const asked = retryAfterMs(headers, sentAt) ?? spentQuotaMs(headers, sentAt);
  return Math.min(Math.max(asked, 0), MAX_PAUSE_MS);
}
