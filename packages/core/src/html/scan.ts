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
import { attributeValue, linkValue, refreshTarget, titleText, urlValue, withoutFragment } from './values.js';

export interface Meta {
  /** In lower case. */
  name: string;
  content: string;
}

export interface HtmlScan {
  /** Unresolved, in the order written, without fragments or repeats. Each can be a slice of the page. */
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
  const scan: HtmlScan = {
    links: [],
    metas: [],
    base: undefined,
    title: undefined,
    canonical: undefined,
    lang: undefined,
  };
  for (let at = 0; at < html.length; ) {
    at = islands.inside ? html.indexOf('<', at) : passPlainMarkup(html, at, scan);
    if (at === -1) break;
    at = passMarkup(html, at, islands, scan);
  }
  scan.links = [...new Set(scan.links)];
  return scan;
}

/** Takes the links of plainly written anchors, and gives the position of the first markup that needs a closer look. */
function passPlainMarkup(html: string, from: number, scan: HtmlScan): number {
  for (let at = from; ; ) {
    at = skipPlainMarkup(html, at);
    const anchor = readPlainAnchor(html, at);
    if (!anchor) return at;
    addLink(scan, linkValue(anchor.href));
    at = anchor.end;
  }
}

/** Reads what the `<` at this position opens, and gives the position past it. */
function passMarkup(html: string, at: number, islands: Islands, scan: HtmlScan): number {
  const tag = readTag(html, at);
  if (!tag) return endOfNonTag(html, at, islands.inForeignContent);
  if (tag.isEnd) {
    islands.end(tag);
    return tag.end;
  }
  const isHtml = islands.start(tag) === 'html';
  const end = isHtml ? endOfRawText(html, tag.name, tag.end) : tag.end;
  // SVG has links too, but its <title> is a tooltip.
  if (!islands.inTemplate && (isHtml || tag.name === 'a')) record(scan, tag, html.slice(tag.end, end));
  return end;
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
