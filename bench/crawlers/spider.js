import spider from '@spider-rs/spider-rs';

/** It takes one site at a time, and sets its own concurrency. */
export async function run({ seeds }) {
  const pages = [];
  const onPage = (_error, page) => {
    if (page.statusCode === 200 && page.content) pages.push({ url: page.url, title: spider.pageTitle(page) });
  };
  await Promise.all(seeds.map((seed) => new spider.Website(seed).withRespectRobotsTxt(false).build().crawl(onPage)));
  return pages;
}
