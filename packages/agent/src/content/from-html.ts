import { loadDom } from '@mannerly/core';
import { CrawlError } from '@mannerly/fetcher';
import type { CheerioAPI } from 'cheerio';
import { interruptible } from '../time-limit.js';
import { budgetFor, type Content, conversionError, tidyFacts } from './content.js';
import { renderBlocks } from './html/blocks.js';
import { mainContent } from './html/main-content.js';
import { baseOf, statedFacts } from './html/metadata.js';
import { surveyOf } from './html/survey.js';
import { find, textOf } from './html/tree.js';
import { visibleTree } from './html/visible.js';

/** A page that shows less than this has said little more than "Loading". */
const SHELL_CHARS = 80;
/** An element takes about a kilobyte while it is converted, so many more could exhaust the heap. */
const MAX_TAGS = 1_000_000;

interface Provenance {
  url: string;
  mediaType: string | undefined;
  rendered: boolean | undefined;
}

export function fromHtml(html: string, provenance: Provenance, signal?: AbortSignal): Content {
  // The parser loads at its first use, which must not be interrupted.
  parse('', provenance.url);
  return interruptible(signal, () => contentIn(html, provenance));
}

/** Gives nothing that refers to the parser's tree, so that its memory is free for the later steps. */
function readPage(html: string, { url, mediaType }: Provenance) {
  const $ = parse(mediaType === 'application/xhtml+xml' ? withEndTags(html) : html, url);
  const survey = surveyOf($.root()[0]?.children ?? []);
  const { runsScripts } = survey;
  return { ...visibleTree(survey), base: baseOf(survey, url), stated: statedFacts($, survey), runsScripts };
}

function contentIn(html: string, provenance: Provenance): Content {
  const { page, hiddenChars, base, stated, runsScripts } = readPage(html, provenance);
  const main = mainContent(page);
  const blocks = renderBlocks(main.children, { base, spend: budgetFor(html) });

  const heading = stated.title ? undefined : find(main, (box) => box.name === 'h1');
  const facts = tidyFacts({
    ...stated,
    title: stated.title || (heading && textOf(heading)),
    published: stated.published || (main.date && find(main, (box) => box.name === 'article' && box.hasTitle)?.date),
  });

  const notes = [];
  if (main.chars < SHELL_CHARS) {
    if (hiddenChars > SHELL_CHARS) notes.push("Most of the page's text is hidden, and was left out.");
    if (runsScripts && !provenance.rendered && (!main.hasHeading || /loading/i.test(textOf(main)))) {
      notes.push('The page has almost no text without JavaScript, which was not run. A browser may show more.');
    }
  }
  if (blocks.length === 0 && notes.length === 0) notes.push('The page has no text.');
  return { kind: 'html', markdown: blocks.map((block) => `${block}\n`).join('\n'), ...facts, notes };
}

/** Read as HTML, XHTML's `<script/>` would swallow the rest of the page. */
const withEndTags = (xhtml: string) => xhtml.replace(/<(script|title|textarea|iframe|a)(\s[^<>]*)?\/>/g, '<$1$2></$1>');

function hasTooManyTags(html: string): boolean {
  const startTag = /<[a-z]/gi;
  let count = 0;
  while (count <= MAX_TAGS && startTag.test(html)) count++;
  return count > MAX_TAGS;
}

function parse(html: string, url: string): CheerioAPI {
  if (hasTooManyTags(html)) throw conversionError('it has more than a million tags');
  try {
    return loadDom(html, 'parse5', 'text/html', url);
  } catch (error) {
    if (!(error instanceof CrawlError)) throw error;
    throw conversionError('its tags nest too deep, or have too many attributes', error);
  }
}
