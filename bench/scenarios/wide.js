import { politeShare } from '../polite-share.js';

export const description = 'many paced hosts, against the shortest polite schedule (one round)';

export async function run() {
  console.table({
    '1,000 hosts of 25 pages, Crawl-delay 1': await politeShare({ hosts: 1000, pages: 25, crawlDelay: 1 }),
    '10,000 hosts of 25 pages, Crawl-delay 5': await politeShare({ hosts: 10_000, pages: 25, crawlDelay: 5 }),
  });
}
