import { expect, it } from 'vitest';
import { liveLine } from '../src/report.js';

it.each([
  [{ pages: 1200, failed: 2, queued: 35_000, inFlight: 8 }, '1,200 pages, 2 failed, 35,000 queued, 20.0/s, 8 fetching'],
  [
    {
      pages: 1,
      failed: 0,
      queued: 4,
      inFlight: 0,
      waiting: { host: 'a.example', untilMs: 28_000, why: 'crawl-delay' },
    },
    '1 page, 4 queued, 1.0/min, waiting 28 s (Crawl-delay) for a.example',
  ],
])('the live line after a minute: %#', (progress, line) => {
  expect(liveLine(progress, 60_000, 0)).toBe(line);
});
