/** The selector job: what both sides read from each page. */
export function scrape($) {
  return {
    heading: $('h1, h2').first().text(),
    code: $('pre').length,
    summary: $('div > p').first().text().slice(0, 80),
  };
}

export function politeness({ concurrency }) {
  return { scope: 'host', allowPrivate: true, delayMs: 0, concurrency, hostConcurrency: concurrency };
}
