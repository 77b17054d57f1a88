import type { Page } from '@mannerly/core';
import { CrawlError } from '@mannerly/fetcher';
import { canConvert } from '../content/convert.js';
import { contentOf } from '../content-of.js';
import { partOf } from '../part.js';
import { Recent } from '../recent.js';
import { targetOf } from '../target.js';
import { endsWithin } from '../time-limit.js';
import { type Miss, walk } from '../walk.js';
import { briefly } from './refusal.js';
import { clipped, fieldLines, reply, shortList } from './reply.js';
import {
  defineTool,
  filterParameter,
  integer,
  partParameter,
  type Tool,
  type Toolbox,
  type ToolCall,
  urlParameter,
} from './tool.js';

interface CrawlInput {
  url: string;
  maxPages: number;
  maxDepth: number;
  filter: string[];
}

interface CrawlResult {
  summary: string[];
  missed: string[];
  markdown: string;
}

const recent = new Recent<CrawlResult>();

/** A page's first part, cut where the fetch tool would cut it. */
async function sectionOf(page: Page, maxChars: number, signal: AbortSignal): Promise<string> {
  const section = (text: string, title = page.title, notes: string[] = []) =>
    `---\n${fieldLines({ URL: page.url, Title: title, Notes: notes.join(' ') }).join('\n')}\n\n${text.trim()}\n\n`;
  if (!canConvert(page.contentType)) return section(`(This is ${clipped(page.contentType ?? '')}, not text.)`);
  if (!page.downloaded) return section('(A crawl does not read this type of file. The fetch tool does.)');
  const content = await contentOf(page, signal);
  const { markdown, parts } = partOf(content.markdown, 1, maxChars);
  const rest = parts > 1 ? `\n\n(This is part 1 of ${parts} of this page. The fetch tool gives the others.)` : '';
  return section(markdown.trimEnd() + rest, content.title, content.notes);
}

async function gather(input: CrawlInput, toolbox: Toolbox, call: ToolCall): Promise<CrawlResult> {
  const { access, rendering, maxChars, timeLimitMs } = toolbox;
  const { url, maxPages, maxDepth, filter } = input;
  const sections: string[] = [];
  const misses: Miss[] = [];
  const endings: string[] = [];
  const onMiss = (miss: Miss) => misses.push(miss);
  const onLimit = () => endings.push('The site has more pages than maxPages. The map tool lists them.');

  const inTime = await endsWithin(timeLimitMs, call.signal, async (signal) => {
    const options = { ...access, ...rendering, maxPages, maxDepth, include: filter, signal };
    for await (const page of walk(targetOf(url), options, { onMiss, onLimit })) {
      try {
        sections.push(await sectionOf(page, maxChars, signal));
        call.onProgress?.({ progress: sections.length, total: maxPages, message: `Pages read: ${sections.length}` });
      } catch (error) {
        if (!(error instanceof CrawlError)) throw error;
        onMiss({ url: page.url, error });
      }
    }
  });
  if (sections.length === 0 && misses[0]) throw misses[0].error;
  if (!inTime) endings.push(`The crawl ran out of its ${timeLimitMs / 1000} s, so there may be more.`);
  return {
    summary: [`Pages read: ${sections.length}. Refused or failed: ${misses.length}.`, ...endings],
    missed: shortList(misses.map((miss) => `Not read: ${clipped(miss.url)} ${briefly(miss.error)}`)),
    markdown: sections.join(''),
  };
}

export function crawlTool(toolbox: Toolbox): Tool {
  return defineTool({
    name: 'crawl',
    description:
      "Read a page and those it leads to within its URL's folder, as Markdown. It takes a second or more a page. " +
      'To find one page on a large site, use map and then fetch.',
    parameters: {
      url: urlParameter('The whole http or https URL to start from.'),
      maxPages: integer('The most pages to read.', 1, 50, 10),
      maxDepth: integer('How many links to go from the start.', 0, 10, 3),
      filter: filterParameter,
      part: partParameter,
    },
    async run({ part, ...input }, call) {
      const { access, rendering, maxChars } = toolbox;
      const result = await recent.forPart(part, access, [input, rendering, maxChars], () =>
        gather(input, toolbox, call),
      );
      return reply(result.summary, part === 1 ? result.missed : [], partOf(result.markdown, part, maxChars));
    },
  });
}
