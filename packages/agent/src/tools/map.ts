import { map, type SiteMap } from '../map/map.js';
import { partOf } from '../part.js';
import { Recent } from '../recent.js';
import { clipped, reply, shortList } from './reply.js';
import { defineTool, filterParameter, integer, partParameter, type Tool, type Toolbox, urlParameter } from './tool.js';

const CUTS: Record<NonNullable<SiteMap['cutBy']>, string> = {
  limit: 'There are more: raise limit, or give a filter.',
  maxPages: 'Only some of the site was searched, so there may be more. A deeper URL narrows the search.',
  timeLimitMs: 'The search ran out of time, so there may be more.',
};

const recent = new Recent<SiteMap>();

export function mapTool({ access, maxChars, timeLimitMs }: Toolbox): Tool {
  return defineTool({
    name: 'map',
    description:
      "List the URLs within a URL's folder that may be fetched, from the site's llms.txt and sitemaps, or else " +
      'its links. Give a home page for the whole site.',
    parameters: {
      url: urlParameter('A whole http or https URL.'),
      filter: filterParameter,
      limit: integer('The most URLs to list.', 1, 5000, 200),
      part: partParameter,
    },
    async run({ url, filter, limit, part }, { signal, onProgress }) {
      const { urls, cutBy, warnings } = await recent.forPart(part, access, [url, filter, limit], () =>
        map(url, {
          ...access,
          include: filter,
          limit,
          timeLimitMs,
          signal,
          onProgress: ({ fetched, found }) => onProgress?.({ progress: fetched, message: `URLs found: ${found}` }),
        }),
      );
      const lines = urls.map((entry) => `${entry.url}${entry.title ? ` ${clipped(entry.title, 100)}` : ''}\n`);
      const missed = shortList(warnings.map((warning) => `Not read: ${clipped(warning.url)} (${warning.code})`));
      const summary = [`URLs found: ${urls.length}.`, ...(cutBy ? [CUTS[cutBy]] : [])];
      return reply(summary, part === 1 ? missed : [], partOf(lines.join(''), part, maxChars));
    },
  });
}
