import type { FetchedPage } from '../page.js';
import { checkRequest, type Follow } from '../request.js';
import type { Selection } from './types.js';

const CLEARLY_A_URL = /^\s*(?:[a-z][a-z\d+.-]*:\/\/|(?:mailto|tel|javascript):|\.{0,2}\/|\?|#?\s*$)/i;
/** Outside brackets, quotes and escapes, no selector has these. */
const PATH_LIKE = /^[^["'(\\]*[/?%&]/;
const TAG_NAME = /^[a-z]+$/i;

function isSelection(target: unknown): target is Selection {
  return typeof target === 'object' && target !== null && 'cheerio' in target;
}

/** `item.html` or `page2` could be a URL or a selector. It is taken for a URL if the page links to it. */
function isUrl(target: string, page: FetchedPage): boolean {
  if (CLEARLY_A_URL.test(target) || PATH_LIKE.test(target) || page.contentType?.endsWith('json')) return true;
  const href = target.trim().replace(/#.*/, '');
  const isLinked = href !== '' && page.scan.links.includes(href);
  return isLinked && !(TAG_NAME.test(href) && page.$(href).length > 0);
}

/** Each element's own link, or else the links inside it. */
export function linksIn(selection: Selection, page: FetchedPage): string[] {
  return selection.toArray().flatMap((element) => {
    const own = element.attribs?.href ?? element.attribs?.src;
    return (
      own ??
      page
        .$(element)
        .find('a[href]')
        .toArray()
        .map((anchor) => anchor.attribs.href ?? '')
    );
  });
}

function followsOfLink(link: unknown): Follow[] {
  if (link === undefined || link === null) return [];
  return [typeof link === 'string' || link instanceof URL ? String(link) : checkRequest(link)];
}

/** What the first argument of `follow` stands for. */
export function followsOf(target: unknown, page: FetchedPage): Follow[] {
  if (typeof target === 'string') return isUrl(target, page) ? [target] : linksIn(page.$(target), page);
  // `.map()` on a selection gives one of strings.
  if (isSelection(target) && typeof target[0] !== 'string') return linksIn(target, page);
  const isList = typeof target === 'object' && target !== null && Symbol.iterator in target;
  return (isList ? [...(target as Iterable<unknown>)] : [target]).flatMap(followsOfLink);
}
