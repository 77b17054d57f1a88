import assert from 'node:assert/strict';
import { measure } from './measure.js';
import { serveGenerated } from './sites.js';

const LATENCY_MS = 50;

/** The shortest polite schedule as a share of the time from the first request to the last answer, as the server saw them. */
export async function politeShare({ hosts, pages, crawlDelay, workers = 1, options }) {
  const site = await serveGenerated({ hosts, pages, crawlDelay, latencyMs: LATENCY_MS });
  try {
    const runs = await Promise.all(
      Array.from({ length: workers }, () => measure('mannerly-worker', { seeds: site.seeds, options })),
    );
    const { requests, first, last, leastGapMs } = await site.seen();
    assert.equal(requests, hosts * pages);
    assert(leastGapMs >= crawlDelay * 1000 - 1, `A gap of ${leastGapMs} ms.`);
    const shortestMs = LATENCY_MS * (pages + 1) + crawlDelay * 1000 * (pages - 1);
    return {
      'share of the limit, %': Number(((100 * shortestMs) / (last - first)).toFixed(1)),
      'least gap, ms': Math.round(leastGapMs),
      'peak MiB': Math.round(Math.max(...runs.map((run) => run.peakMiB))),
    };
  } finally {
    site.close();
  }
}
