const W3C_DATE = /^\d{4}(?:-\d\d){0,2}(?:[T ]\d\d:\d\d[\d:.]*)?( ?(?:Z|[+-]\d\d:?\d\d))?$/i;
const RFC_822_DATE = /^(?:[a-z]+, *)?\d\d? [a-z]+ \d{2,4}(?: \d\d?:[\d:]+)?( [a-z]+| ?[+-]\d{4}| GMT[+-]\d{4})?$/i;
/** A day, or a second of it in UTC. Not every month has the days after the 28th, so those are left to `Date`. */
const UTC_DATE = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:Z|\+00:00))?$/;

/** The date of a sitemap or a feed as ISO 8601 in UTC, if it is one. */
export function isoDate(text = ''): string | undefined {
  const date = text.trim();
  // The usual forms need no `Date`, which is slow. Unlike `+`, `join` copies, so the file's text is not kept alive.
  if (UTC_DATE.test(date)) return [date.slice(0, 19), date.length > 10 ? '.000Z' : 'T00:00:00.000Z'].join('');
  // Left to itself, `Date` finds a date in almost anything, and reads one with no zone as local time.
  const match = W3C_DATE.exec(date) ?? RFC_822_DATE.exec(date);
  if (!match) return undefined;
  const isLocal = !match[1] && /[: ]/.test(date);
  return new Date(isLocal ? `${date}Z` : date).toJSON() ?? undefined;
}
