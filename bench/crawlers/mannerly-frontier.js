import { createCrawler } from '../../dist/index.js';

/** Crawls until the state has `maxPages` pages, each of which follows `linksPerPage` URLs that were not met before. */
export async function run({ seeds, state, maxPages, linksPerPage }) {
  const pages = [];
  await createCrawler({
    state,
    maxPages,
    allowPrivate: true,
    delayMs: 0,
    routes: {
      default({ page, follow }) {
        pages.push({ url: page.url, sinceStartMs: performance.now() });
        // In no order, as real URLs come: ascending keys would make the index's work look small.
        const ids = Array.from({ length: linksPerPage }, () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
        follow(ids.map((id) => `/page/${id}`));
      },
    },
  }).run(seeds);
  return pages;
}
