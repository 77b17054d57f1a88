import { crawl } from 'mannerly';
import { onLoopback } from './site.js';

export const pathOf = ({ url }) => url.replace(/^https?:\/\/[^/]+/, '');

/** Runs a crawl on loopback to its end, and gathers all that it tells its user. */
export async function collect(seeds, options = {}) {
  const run = crawl(seeds, { ...onLoopback, ...options });
  const [pages, skips, warnings] = [[], [], []];
  run.on('skip', (skip) => skips.push(skip)).on('warning', (warning) => warnings.push(warning));
  for await (const page of run) pages.push(page);
  return {
    pages,
    skips,
    warnings,
    summary: run.summary,
    /** The rows' paths, sorted. */
    paths: pages.map(pathOf).sort(),
    /** Why each path was skipped. */
    reasons: Object.fromEntries(skips.map((skip) => [pathOf(skip), skip.reason])),
  };
}

/** The most of these hits that a server had open at one time. */
export function mostAtOnce(hits) {
  return Math.max(...hits.map(({ start }) => hits.filter((hit) => hit.start <= start && start < hit.end).length));
}
