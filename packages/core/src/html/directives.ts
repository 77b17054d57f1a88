import type { Meta } from './scan.js';

export interface RobotsDirectives {
  noindex: boolean;
  nofollow: boolean;
}

/** These are followed by a colon, and so look like a crawler's name. */
const RULES_WITH_VALUES = new Set(['max-snippet', 'max-image-preview', 'max-video-preview', 'unavailable_after']);

/** What a page asks of the crawler named `token`. Rules for all crawlers and rules for that one add up. */
export function robotsDirectives(
  metas: readonly Meta[],
  xRobotsTag: string | string[] | undefined,
  token: string,
): RobotsDirectives {
  const crawler = token.toLowerCase();
  const rules = xRobotsTag ? [xRobotsTag].flat().flatMap((header) => headerRules(header, crawler)) : [];
  for (const { name, content } of metas) {
    if (name === 'robots' || name === crawler) for (const rule of rulesIn(content)) rules.push(rule);
  }
  const none = rules.includes('none');
  return { noindex: none || rules.includes('noindex'), nofollow: none || rules.includes('nofollow') };
}

/** A crawler's name holds until the next name or the end of the header. */
function headerRules(header: string, crawler: string): string[] {
  let applies = true;
  return header.split(',').flatMap((part) => {
    // A name is one word that starts with a letter, which the `31 Jan 2030 12:` of a date is not.
    const [prefix = '', name] = /^\s*([a-z*][\w./-]*)\s*:/.exec(part.toLowerCase()) ?? [];
    const isNamed = name !== undefined && !RULES_WITH_VALUES.has(name);
    if (isNamed) applies = name === crawler || name === '*' || name === 'robots';
    return applies ? rulesIn(isNamed ? part.slice(prefix.length) : part) : [];
  });
}

/** People also part rules with spaces and semicolons. A value stays with its rule: `max-image-preview: none`. */
function rulesIn(list: string): string[] {
  return list.toLowerCase().match(/[\w-]+(?:\s*:\s*[\w-]*)?/g) ?? [];
}
