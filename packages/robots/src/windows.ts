/** A part of each day in minutes after 00:00 UTC, up to but not including `end`. It may wrap midnight. */
export interface TimeWindow {
  readonly start: number;
  readonly end: number;
}

const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const DAY_MS = DAY_MINUTES * MINUTE_MS;
const WINDOW = /^(\d\d?):?([0-5]\d)[^\da-z]+(?:to )?(\d\d?):?([0-5]\d)(?!\d)/i;

export function parseWindow(text: string): TimeWindow | undefined {
  const found = WINDOW.exec(text);
  if (!found) return undefined;
  const start = Number(found[1]) * 60 + Number(found[2]);
  // `1300-1659` followed by `1700-0459` is meant to leave no minute out.
  const end = Number(found[3]) * 60 + (found[4] === '59' ? 60 : Number(found[4]));
  return start <= DAY_MINUTES && end <= DAY_MINUTES ? { start: start % DAY_MINUTES, end } : undefined;
}

/** 0 while the window is open. One that ends where it starts is always open. */
export function msUntilOpen({ start, end }: TimeWindow, now: number): number {
  const sinceStartMs = withinDay(now - start * MINUTE_MS);
  const lengthMs = withinDay((end - start) * MINUTE_MS) || DAY_MS;
  return sinceStartMs < lengthMs ? 0 : DAY_MS - sinceStartMs;
}

const withinDay = (ms: number) => ((ms % DAY_MS) + DAY_MS) % DAY_MS;
