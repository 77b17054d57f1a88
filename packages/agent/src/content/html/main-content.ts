import { isFurniture, type Place } from './furniture.js';
import { type Box, boxOf, type Child, findAll, isBox, isHeading, isMain, linkShare, proseOf, setOf } from './tree.js';

const CONTENT_TAGS = setOf('main article blockquote figure');
const LAYOUT_TAGS = setOf('div center table tbody tr td ul p');

/** The page's `main` or its lone article, if that holds the title or much of the text; else the page less its menus. */
export function mainContent(page: Box): Box {
  const content = withoutFurniture(page, { isInContent: false, pageProse: proseOf(page) });
  // A page of nothing but navigation is a directory, and its links are what it has to say.
  if (content.chars === 0 && page.linkChars > 500) return page;

  const mains = boxOf('div', {}, content.hasMain ? findAll(content, isMain) : []);
  if (mains.chars > 0 && (mains.hasTitle || mains.chars >= proseOf(content) / 4)) {
    const titles = mains.hasTitle ? [] : findAll(content, (box) => box.name === 'h1' && box.hasTitle);
    return boxOf('div', {}, [...titles.slice(-1), mains]);
  }
  const [article, ...others] = findAll(content, ({ name }) => name === 'article');
  if (article?.hasTitle && others.length === 0 && proseOf(article) > proseOf(content) / 2) return article;
  return withoutLinkedEdges(content);
}

function withoutFurniture(box: Box, outer: Place): Box {
  if (box.name === 'pre') return box;
  const opensContent = !outer.isInContent && (CONTENT_TAGS.has(box.name) || isMain(box));
  const place = opensContent ? { ...outer, isInContent: true } : outer;
  const children: Child[] = [];
  for (const child of box.children) {
    if (!isBox(child)) children.push(child);
    // An accordion's heading is the label of a button.
    else if (isHeading(box.name) && child.name === 'button') children.push(child);
    else if (child.hasMain || !isFurniture(child, place)) children.push(withoutFurniture(child, place));
    // The cells after it must stay in their columns.
    else if (child.name === 'td') children.push(boxOf('td', child.attribs, []));
  }
  const isIntact = children.length === box.children.length && children.every((child, at) => child === box.children[at]);
  return isIntact ? box : boxOf(box.name, box.attribs, children);
}

/**
 * Where nothing is named, menus show by their shape: blocks of links before and after the element that holds most of
 * the prose. Links under one of the content's own headings, such as "See also", stay.
 */
function withoutLinkedEdges(box: Box): Box {
  const isDataTable = box.name === 'table' && !box.hasHeading;
  if (linkShare(box) > 0.7 || isDataTable || box.name === 'pre') return box;
  const boxes = box.children.filter(isBox);
  const core = boxes.find((child) => proseOf(child) > proseOf(box) * 0.6 && (child.hasHeading || !box.hasHeading));
  const isMenu = (child: Box) =>
    LAYOUT_TAGS.has(child.name) &&
    !child.hasTitle &&
    !child.hasCode &&
    linkShare(child) > 0.6 &&
    child.children.length > 0;

  const first = boxes.findIndex((child) => child.chars > 0 && !isMenu(child));
  const menus = new Set(boxes.slice(0, Math.max(first, 0)).filter(isMenu));
  if (core?.hasTitle)
    for (const child of boxes) if (child !== core && isMenu(child) && !continues(child, core)) menus.add(child);
  const children = box.children.filter((child) => !menus.has(child as Box));
  const inner = core && !menus.has(core) ? withoutLinkedEdges(core) : core;
  return boxOf(box.name, box.attribs, inner ? children.map((child) => (child === core ? inner : child)) : children);
}

/** Siblings of one class are sections of one text. */
const continues = (box: Box, core: Box) => Boolean(box.attribs.class) && box.attribs.class === core.attribs.class;
