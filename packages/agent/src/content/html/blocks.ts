/**
 * Renders the tree as Markdown. The libraries for this shift the cells beside a `rowspan` under the wrong heading, and
 * write the code in a cell as raw HTML.
 */

import type { Spend } from '../content.js';
import { codeBlock, destination, escapeLineStarts, escapeText } from '../syntax.js';
import { codeOf, formulaOf, languageOf } from './code.js';
import { Paragraph, type Style } from './inline.js';
import { columnHeadings, fitsPipes, type Grid, gridOf, isLayout, pipeTable, type Slot } from './table.js';
import { BLOCKS, type Box, type Child, isBox, isHeading, textOf } from './tree.js';

interface Context {
  base: string;
  spend: Spend;
  style: Style;
  /** How many lists and quotations are open. */
  nesting: number;
  language: string | undefined;
  /** Set where the result must be one line. */
  within: 'heading' | 'cell' | undefined;
}

/** Each level indents every line in it, so deeper ones are written flat. */
const MAX_NESTING = 10;

const STYLES = new Map<string, Style>([
  ...['b', 'strong', 'summary'].map((name) => [name, { strong: true }] as const),
  ...['i', 'em', 'var', 'dfn'].map((name) => [name, { emphasis: true }] as const),
  ...['s', 'del', 'strike'].map((name) => [name, { struck: true }] as const),
  ...['code', 'kbd', 'samp', 'tt'].map((name) => [name, { code: true }] as const),
]);

export function renderBlocks(children: Child[], page: Pick<Context, 'base' | 'spend'>): string[] {
  return blocksOf(children, { ...page, style: {}, nesting: 0, language: undefined, within: undefined });
}

function blocksOf(children: Child[], outer: Context): string[] {
  const blocks: string[] = [];
  const paragraph = new Paragraph();

  function endParagraph(): void {
    const text = paragraph.take();
    if (text) blocks.push(outer.within ? text : escapeLineStarts(text));
  }

  function visit(child: Child, context: Context): void {
    if (!isBox(child)) {
      // A link is written again for each piece of it that stands apart.
      context.spend(context.style.link?.length ?? 0);
      paragraph.addText(child, context.style);
    } else if (!addLeaf(child, paragraph, context)) {
      const isBlock = BLOCKS.has(child.name);
      if (isBlock) endParagraph();
      const inner = contextIn(child, context);
      const whole = isBlock ? structureOf(child, inner) : undefined;
      if (whole) for (const block of whole.filter(Boolean)) blocks.push(block);
      else for (const grandchild of child.children) visit(grandchild, inner);
      if (isBlock) endParagraph();
    }
  }

  for (const child of children) visit(child, outer);
  endParagraph();
  return blocks;
}

/** Adds an element whose children are not rendered one by one, and tells whether it was such a one. */
function addLeaf(box: Box, paragraph: Paragraph, context: Context): boolean {
  const { name, attribs } = box;
  if (name === 'br') paragraph.addBreak();
  else if (name === 'math') paragraph.addText(formulaOf(box), { code: true });
  else if (name === 'img') addImage(box, paragraph, context);
  else if (name === 'input' && attribs.type === 'checkbox' && 'disabled' in attribs) {
    paragraph.addText('checked' in attribs ? '☑ ' : '☐ ', {});
  } else if (name === 'sup' && box.children.length === 1 && /^[-−+]?[\da-z]\d*$/.test(String(box.children[0]))) {
    // Otherwise 10³ would read as 103.
    paragraph.addText(`^${textOf(box)}`, context.style);
  } else return false;
  return true;
}

function addImage({ attribs }: Box, paragraph: Paragraph, { base, spend, style }: Context): void {
  const isSpacer = /^[01]$/.test(attribs.width ?? '') || /^[01]$/.test(attribs.height ?? '');
  if (isSpacer) return;
  // Where images load lazily, `src` is a placeholder.
  const sources = [
    attribs['data-src'],
    attribs['data-lazy-src'],
    attribs.src,
    attribs.srcset?.match(/[^\s,](?:\S*[^\s,])?/)?.[0],
  ];
  const url = sources.map((source) => source && destination(source, base)).find(Boolean);
  const alt = (attribs.alt ?? '').replace(/[\s\p{Cc}]+/gu, ' ').trim();
  spend((url?.length ?? 0) + (style.link?.length ?? 0));
  if (url) paragraph.addMarkup(`![${escapeText(alt)}](${url})`, style);
  else paragraph.addText(alt, style);
}

function contextIn(box: Box, context: Context): Context {
  const { href } = box.attribs;
  if (box.name === 'a' && href !== undefined) {
    if (context.within === 'heading' && href.startsWith('#')) return context;
    context.spend(context.base.length);
    return { ...context, style: { ...context.style, link: destination(href, context.base) } };
  }
  const style = STYLES.get(box.name);
  if (style) return { ...context, style: { ...context.style, ...style } };
  const language = box.hasCode && box.name !== 'body' && !box.hasHeading ? languageOf(box) : undefined;
  return language ? { ...context, language } : context;
}

/** The blocks of an element that has a form of its own in Markdown; nothing for one that only holds others. */
function structureOf(box: Box, context: Context): string[] | undefined {
  const { name } = box;
  if (name === 'pre') return [fencedCode(box, context)];
  if (context.within === 'heading') return undefined;
  if (isHeading(name)) return box.hasCode || box.hasTable || context.within ? undefined : [heading(box, context)];
  if (context.nesting >= MAX_NESTING) return undefined;
  if (name === 'table') return context.within ? undefined : table(box, context);
  if (name === 'ul' || name === 'ol' || name === 'menu') return [list(box, nested(context))];
  if (name === 'dl') return [definitions(box, nested(context))];
  if (name !== 'blockquote' || context.within) return undefined;
  return [indented(blocksOf(box.children, nested(context)).join('\n\n'), '> ', '> ')];
}

const nested = (context: Context): Context => ({ ...context, nesting: context.nesting + 1 });

function indented(text: string, first: string, margin = ' '.repeat(first.length)): string {
  const lines = text.split('\n').map((line, index) => (index === 0 ? first : line ? margin : margin.trim()) + line);
  return text && lines.join('\n');
}

function fencedCode(pre: Box, context: Context): string {
  const code = codeOf(pre);
  const inner = pre.children.filter(isBox).find(({ name }) => name === 'code');
  return code.trim() && codeBlock(code, (inner && languageOf(inner)) ?? context.language);
}

function lineOf(children: Child[], context: Context, within: 'heading' | 'cell'): string {
  const text = blocksOf(children, { ...context, within }).join('\n');
  if (!text.includes('\n')) return text.trim();
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join(within === 'cell' ? '<br>' : ' ');
}

function heading(box: Box, context: Context): string {
  const text = lineOf(box.children, context, 'heading');
  return text && `${'#'.repeat(Number(box.name[1]))} ${text.replace(/(?<=^| )#+$/, '\\$&')}`;
}

/** A list straight under an item's text needs no blank line, unless it counts from other than 1 (CommonMark §5.3). */
function itemOf(marker: string, blocks: string[]): string {
  const spaced = blocks.map(
    (block, index) => (index === 0 ? '' : index === 1 && /^(?:-|1\.) /.test(block) ? '\n' : '\n\n') + block,
  );
  return indented(spaced.join(''), marker);
}

function listOf(items: string[]): string {
  return items.filter(Boolean).join(items.some((item) => item.includes('\n\n')) ? '\n\n' : '\n');
}

/** Splits children before each one that passes the test. What stands between two items belongs to the first. */
function splitBefore(children: Child[], startsGroup: (box: Box, previous: Box | undefined) => boolean): Child[][] {
  const groups: Child[][] = [[]];
  let previous: Box | undefined;
  for (const child of children) {
    if (isBox(child) && startsGroup(child, previous)) groups.push([]);
    if (isBox(child)) previous = child;
    groups.at(-1)?.push(child);
  }
  return groups;
}

function list(box: Box, context: Context): string {
  const numberIn = (text = '') => (/^\d{1,8}$/.test(text) ? Number(text) : undefined);
  let number = (numberIn(box.attribs.start) ?? 1) - 1;
  const items = splitBefore(box.children, ({ name }) => name === 'li').map((group) => {
    const [first = ''] = group;
    if (isBox(first) && first.name === 'li') number = numberIn(first.attribs.value) ?? number + 1;
    return itemOf(box.name === 'ol' ? `${number}. ` : '- ', blocksOf(group, context));
  });
  return listOf(items);
}

/** Markdown has no definition list, so each term begins a list item. */
function definitions(box: Box, context: Context): string {
  const children = box.children.flatMap((child) => (isBox(child) && child.name === 'div' ? child.children : child));
  const groups = splitBefore(children, ({ name }, previous) => name === 'dt' && previous?.name !== 'dt');
  const boldTerm = (child: Child) =>
    isBox(child) && child.name === 'dt' ? { ...child, children: [{ ...child, name: 'strong' }] } : child;
  return listOf(groups.map((group) => itemOf('- ', blocksOf(group.map(boldTerm), context))));
}

function table(box: Box, context: Context): string[] | undefined {
  const grid = gridOf(box, context.spend);
  if (isLayout(box, grid)) return undefined;
  const texts = new Map<Box, string>();
  const textIn = (cell: Slot) => {
    if (!cell) return '';
    const text = texts.get(cell) ?? lineOf(cell.children, context, 'cell');
    context.spend(texts.has(cell) ? text.length : 0);
    texts.set(cell, text);
    return text;
  };
  if (grid.head.some((row) => row.some((cell) => cell?.hasCode || cell?.hasTable))) return undefined;
  const captions = box.children.filter((child) => isBox(child) && child.name === 'caption');
  const rows = fitsPipes(grid.body) ? pipeTable(grid, textIn) : records(grid, textIn, nested(context));
  return [...blocksOf(captions, context), box.chars > 0 || rows.includes('![') ? rows : ''];
}

/** A table with blocks in its cells becomes a list item a row, with each value under its column's heading. */
function records(grid: Grid, textIn: (cell: Slot) => string, context: Context): string {
  const labels = columnHeadings(grid, textIn).map((text) => text && escapeLineStarts(`${text}:`));
  const rendered = new Map<Box, string[]>();
  const blocksIn = (cell: Slot, column: number, row: Slot[]) => {
    if (!cell || cell === row[column - 1]) return [];
    const blocks = rendered.get(cell) ?? blocksOf(cell.children, context);
    const label = grid.width > 1 ? (labels[column] ?? '') : '';
    context.spend(label.length + (rendered.has(cell) ? blocks.join('').length : 0));
    rendered.set(cell, blocks);
    return label && blocks.length > 0 ? [label, ...blocks] : blocks;
  };
  const rows = listOf(grid.body.map((row) => itemOf('- ', row.flatMap(blocksIn))));
  return grid.width === 1 && labels[0] ? `${labels[0]}\n\n${rows}` : rows;
}
