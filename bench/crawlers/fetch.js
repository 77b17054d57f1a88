/** Fetches the site's first pages by number, with Node's own fetch or with ours. */
export async function run({ seeds: [home], concurrency, count, polite }) {
  const options = { allowPrivate: true, delayMs: 0, hostConcurrency: concurrency };
  const fetch = polite ? (await import('../../dist/index.js')).createFetch(options) : globalThis.fetch;
  const pages = [];
  let next = 0;
  async function work() {
    while (next < count) {
      const response = await fetch(`${home}page/${next++}`);
      pages.push({ url: response.url, length: (await response.text()).length });
    }
  }
  await Promise.all(Array.from({ length: concurrency }, work));
  return pages;
}
