import { decodeText, encodingOf } from '@mannerly/fetcher';
import { ISLAND_ROOTS, Islands } from './islands.js';
import {
  endOfNonTag,
  endOfRawText,
  RAW_TEXT_ELEMENTS,
  rawAttribute,
  readPlainAnchor,
  readTag,
  skipperUntil,
  type Tag,
} from './syntax.js';
import { attributeValue, copyOf, linkValue, refreshTarget, titleText, urlValue, withoutFragment } from './values.js';

export interface Meta {
  /** In lower case. */
  name: string;
  content: string;
}

export interface HtmlScan {
  /** Unresolved, in the order written, without fragments or repeats. */
  links: string[];
  base?: string;
  title?: string;
  canonical?: string;
  lang?: string;
  metas: Meta[];
}

const REPORTED_ELEMENTS = ['a', 'area', 'frame', 'iframe', 'base', 'link', 'meta', 'html'];
const skipPlainMarkup = skipperUntil([...REPORTED_ELEMENTS, ...RAW_TEXT_ELEMENTS, ...ISLAND_ROOTS]);

/** Finds what a crawl needs from a page in one pass, with no DOM, as a browser with scripting off would. */
export function scanHtml(bytes: Buffer, contentType: string | undefined): HtmlScan {
  const utf8 = encodingOf(bytes, contentType) === 'UTF-8' ? bytes : Buffer.from(decodeText(bytes, contentType));
  // Markup is ASCII, so it can be found in the bytes as they are, and only the values kept need decoding.
  const html = utf8.toString('latin1');
  const islands = new Islands();
  const scan: HtmlScan = { links: [], metas: [] };

  let at = 0;
  while (at < html.length) {
    at = islands.inside ? html.indexOf('<', at) : skipPlainMarkup(html, at);
    if (at === -1) break;
    const anchor = islands.inside ? undefined : readPlainAnchor(html, at);
    if (anchor) {
      addLink(scan, linkValue(anchor.href));
      at = anchor.end;
      continue;
    }
    const tag = readTag(html, at);
    if (!tag) {
      at = endOfNonTag(html, at, islands.inForeignContent);
    } else if (tag.isEnd) {
      islands.end(tag);
      at = tag.end;
    } else {
      const isHtml = islands.start(tag) === 'html';
      at = isHtml ? endOfRawText(html, tag.name, tag.end) : tag.end;
      // SVG has links too, but its <title> is a tooltip.
      if (!islands.inTemplate && (isHtml || tag.name === 'a')) record(scan, tag, html.slice(tag.end, at));
    }
  }
  scan.links = [...new Set(scan.links)].map(copyOf);
  return scan;
}

function record(scan: HtmlScan, tag: Tag, rawText: string): void {
  const read = (key: string, decode = attributeValue) => {
    const raw = rawAttribute(tag, key);
    return raw === undefined ? undefined : decode(raw);
  };

  switch (tag.name) {
    case 'a':
    case 'area':
      addLink(scan, read('href', linkValue));
      break;
    case 'frame':
    case 'iframe':
      addLink(scan, read('src', linkValue));
      break;
    case 'title':
      scan.title ??= titleText(rawText);
      break;
    case 'base':
      scan.base ??= read('href', urlValue);
      break;
    case 'html':
      scan.lang ??= read('lang');
      break;
    case 'link':
      if (/(?:^|\s)canonical(?:\s|$)/i.test(read('rel') ?? '')) scan.canonical ??= read('href', urlValue);
      break;
    case 'meta': {
      if (read('http-equiv')?.toLowerCase() === 'refresh') addLink(scan, read('content', refreshTarget));
      const metaName = read('name')?.trim().toLowerCase();
      if (metaName) scan.metas.push({ name: metaName, content: read('content') ?? '' });
    }
  }
}

function addLink(scan: HtmlScan, url = ''): void {
  const link = withoutFragment(url);
  if (link) scan.links.push(link);
}
