import { createCrawler } from '../../dist/index.js';
import { politeness, scrape } from './jobs.js';

export async function run(job) {
  const pages = [];
  await createCrawler({
    ...politeness(job),
    parser: job.parser,
    out: (item) => pages.push(item),
    routes: {
      default({ page, follow, emit }) {
        if (page.contentType !== 'text/html') return;
        emit({ url: page.url, ...scrape(page.$) });
        follow();
      },
    },
  }).run(job.seeds);
  return pages;
}
