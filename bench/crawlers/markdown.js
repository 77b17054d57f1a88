import { GENERATORS, samplePages } from '../markdown-pages.js';

/** Each gives a function from a page to its Markdown. */
const CONVERTERS = {
  async mannerly() {
    const { markdownRows } = await import('../../dist/agent.js');
    const response = {
      status: 200,
      downloaded: true,
      contentType: 'text/html',
      headers: { 'content-type': 'text/html' },
    };
    return async (page) => (await markdownRows.map({}, { ...response, ...page })).markdown;
  },
  async readability() {
    const { Readability } = await import('@mozilla/readability');
    const { default: Turndown } = await import('turndown');
    const { gfm } = await import('turndown-plugin-gfm');
    const { documentOf } = await import('../markdown-judge.js');
    const turndown = new Turndown({ codeBlockStyle: 'fenced' }).use(gfm);
    // By itself, Turndown takes only a `pre` with a `code` in it for a code block.
    turndown.addRule('pre', {
      filter: (element) => element.nodeName === 'PRE' && element.firstChild?.nodeName !== 'CODE',
      replacement: (_, pre) => `\n\n~~~~\n${pre.textContent.replace(/\n$/, '')}\n~~~~\n\n`,
    });
    return ({ url, bytes }) => {
      // Given the element, Turndown need not parse the article again.
      const article = new Readability(documentOf(String(bytes), url), { serializer: (element) => element }).parse();
      return turndown.turndown(article?.content ?? '');
    };
  },
};

export async function run({ converter, generator, count }) {
  const convert = await CONVERTERS[converter]();
  const pages = samplePages(GENERATORS[generator], count);
  await convert({ url: 'https://docs.example/', bytes: Buffer.from('<p>Loading libraries is not measured.') });
  const start = process.cpuUsage();
  const markdowns = [];
  for (const page of pages) markdowns.push(await convert(page));
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, markdowns };
}
