/** Tells a site's furniture from a page's content. A name is only a hint: the element's size and links must agree. */

import { isLineNumbers } from './code.js';
import { BLOCKS, type Box, type Child, isBox, isHeading, linkShare, proseOf, setOf, textOf } from './tree.js';

export interface Place {
  /** In `main`, an article or a quotation, where a header, a footer or an aside belongs to the content. */
  isInContent: boolean;
  /** The page's text outside links. */
  pageProse: number;
}

const ROLES = setOf('navigation search menu menubar toolbar dialog alertdialog tooltip');
const OUTER_ROLES = setOf('banner contentinfo complementary');
const OUTER_TAGS = setOf('header footer aside');
const CONTAINERS = setOf('div section aside header footer form ul ol table td p span a center');

const named = (words: string) => new RegExp(`(?:^|[ _-])(?:${words.trim().split(/\s+/).join('|')})(?:$|[ _\\d-])`);
const LINK_LISTS = named(`
  (?:top|sub|side|main)?(?:nav|menu)(?:bar|box|igation|header|footer|links|path)?s? bread-?crumbs? pag(?:er|ination) toc
  related recommended recommendations trending popular most-?(?:read|viewed) share sharing social tags catlinks skip toolbar actions
  buttons edit-?section sidebar footer`);
const TRAILS = named('nav(?:bar|igation|path)? bread-?crumbs?');
const SURROUNDINGS = named('[a-z]*sidebar [a-z]*footer masthead (?:site|page|top)-?(?:header|bar) colophon');
const PITCHES = named('ads? advert(?:isement)?s? adsbygoogle sponsored newsletter subscribe popup modal share sharing');
const CONSENT = named(
  '(?:cookie|consent|gdpr)s?[_-]?(?:banner|bar|notice|consent|popup|law|message|modal) onetrust gdpr',
);
const NOTES = /note|admonition|callout|warning/;
/** `has-sidebar` and `tag-social` describe the content rather than name a part of the page. */
const DESCRIPTIVE = /(?:^| )(?:has|with|no|is|tag|category)-\S*|(?:^| )\S*[:[]\S*/g;

const SMALL_CHARS = 1000;

export function isFurniture(box: Box, { isInContent, pageProse }: Place): boolean {
  const { name, attribs } = box;
  if (name === 'button') return attribs['aria-expanded'] === undefined || box.chars < 12;
  if (isPermalink(box) || isLineNumbers(box)) return true;
  if (!CONTAINERS.has(name) && name !== 'nav' && name !== 'dialog') return false;
  if (box.hasCode || box.hasTitle) return false;

  const names = namesOf(box);
  if (CONSENT.test(names) || isCookieBanner(box, names)) return true;
  // One unclosed tag puts the whole article inside the menu.
  if (proseOf(box) > Math.max(pageProse / 2, SMALL_CHARS / 2)) return false;
  if (name === 'nav' || name === 'dialog' || ROLES.has(attribs.role ?? '') || isPager(box)) return true;
  if (name === 'form' && box.hasControl && box.chars < SMALL_CHARS / 5 && !box.hasTable && !/\d/.test(textOf(box)))
    return true;

  const isOuter = OUTER_TAGS.has(name) || OUTER_ROLES.has(attribs.role ?? '') || SURROUNDINGS.test(names);
  if (isOuter && !isInContent && !NOTES.test(names)) return true;
  // A masthead or a trail of breadcrumbs has a few words that are not links.
  const isSlight = !box.hasHeading && box.chars < SMALL_CHARS / 5 && proseOf(box) < pageProse / 2;
  if (isSlight && !isInContent && (box.hasSearchField || TRAILS.test(names))) return true;
  if (!isInContent && isJumpBar(box)) return true;
  if (PITCHES.test(names) && box.chars < SMALL_CHARS / 2 && !box.hasTable && BLOCKS.has(name) && name !== 'td')
    return true;
  const mayListLinks = LINK_LISTS.test(names) || (name === 'aside' && !NOTES.test(names));
  return mayListLinks && (name !== 'td' || !isInContent) && linkShare(box) > 0.5;
}

/** An id made from a section's heading, such as `related-work`, names its subject and is left out. */
function namesOf({ attribs, children }: Box): string {
  if (!attribs.class && !attribs.id) return '';
  const opensWithHeading = children.slice(0, 4).some((child) => isBox(child) && isHeading(child.name));
  const id = opensWithHeading && !/^(?:sidebar|footer)$/.test(attribs.id ?? '') ? '' : (attribs.id ?? '');
  return `${attribs.class ?? ''} ${id}`
    .slice(0, 300)
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(DESCRIPTIVE, '');
}

function isCookieBanner(box: Box, names: string): boolean {
  if (!box.mentionsCookies || box.chars > SMALL_CHARS || box.hasTable || !BLOCKS.has(box.name)) return false;
  const isNamed = /cookie|consent/.test(names);
  // With no name to go by, only the innermost element that has both the words and the button.
  const isInnermost = !box.children.some((child) => isBox(child) && child.mentionsCookies && child.hasControl);
  const asks = isNamed ? box.hasControl || box.linkChars > 0 : box.hasControl && isInnermost;
  return asks && box.mentionsConsent;
}

function isPermalink(box: Box): boolean {
  if (box.name !== 'a' || box.chars > 12 || !box.attribs.href?.includes('#')) return false;
  return /^(?:[¶#§🔗◆↩↑^]\ufe0e?|permalink|back to top)$/iu.test(textOf(box).trim());
}

/** A row of links with only separators between them, some to the page's own sections. */
function isJumpBar({ name, children }: Box): boolean {
  if (name !== 'div' || !children.every((child) => (isBox(child) ? child.name === 'a' : !/[^\s|·•]/.test(child))))
    return false;
  const links = children.filter(isBox).filter(({ chars }) => chars > 0);
  return links.length > 1 && links.some(({ attribs }) => attribs.href?.startsWith('#'));
}

/** A short block whose own links lead to the next or the previous page. */
function isPager(box: Box): boolean {
  if (!BLOCKS.has(box.name) || box.hasHeading || box.chars > SMALL_CHARS / 2) return false;
  const leadsOn = (child: Child): boolean => {
    if (!isBox(child)) return false;
    const { rel = '', accesskey = '' } = child.attribs;
    if (child.name === 'a') return /\b(?:next|prev)/.test(rel) || /^[npu]$/.test(accesskey);
    return !CONTAINERS.has(child.name) || child.name === 'td' ? child.children.some(leadsOn) : false;
  };
  return (box.name === 'table' || proseOf(box) < 40) && box.children.some(leadsOn);
}
