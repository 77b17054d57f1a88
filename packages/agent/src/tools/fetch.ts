import { CrawlError } from '@mannerly/fetcher';
import type { Outline } from '../content/split.js';
import { type Reading, read } from '../read.js';
import { endsWithin } from '../time-limit.js';
import { clipped, fieldLines, reply, shortList } from './reply.js';
import { defineTool, partParameter, type Tool, type Toolbox, urlParameter } from './tool.js';

/** Drops the deepest headings until the list fits, so that it still reaches the end of the page. */
function outlineLines(outline: Outline): string[] {
  for (let depth = 6; ; depth--) {
    const lines = outline
      .filter(({ level }) => level <= depth)
      .map(({ level, text, part }) => `${'#'.repeat(level)} ${clipped(text, 80)} (part ${part})`);
    const shown = shortList(lines);
    if (shown === lines || depth === 2) return shown;
  }
}

function replyWith(page: Reading): string {
  const about = fieldLines({
    URL: page.url,
    Title: page.title,
    Language: page.lang,
    Published: page.published,
    Modified: page.modified,
    Signals: page.signals && JSON.stringify(page.signals),
    Notes: page.notes.join(' '),
  });
  const outline = page.part === 1 && page.parts > 1 ? outlineLines(page.outline) : [];
  if (outline.length > 0) about.push('Outline:', ...outline);
  return reply(page.markdown ? [] : ['The page has no text.'], about, page);
}

export function fetchTool({ access, rendering, maxChars, timeLimitMs }: Toolbox): Tool {
  return defineTool({
    name: 'fetch',
    description:
      'Read one web page, PDF, text or JSON file. Gives its main content as Markdown; a long one comes in parts, ' +
      'with an outline. It obeys robots.txt, even for a URL that the user gave.',
    parameters: { url: urlParameter('A whole http or https URL.'), part: partParameter },
    async run({ url, part }, call) {
      let page: Reading | undefined;
      await endsWithin(timeLimitMs, call.signal, async (signal) => {
        page = await read(url, { ...access, ...rendering, part, maxChars, signal });
      });
      if (!page) throw new CrawlError('ERR_TIMEOUT', `The call ran out of its ${timeLimitMs / 1000} s.`);
      return replyWith(page);
    },
  });
}
