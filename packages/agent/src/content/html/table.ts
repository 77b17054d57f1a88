import type { Spend } from '../content.js';
import { type Box, findAll, isBox } from './tree.js';

/** Each row has an entry for each column. A merged cell is in every slot that it covers. */
export interface Grid {
  head: Slot[][];
  body: Slot[][];
  width: number;
}

export type Slot = Box | undefined;

/** HTML Standard §4.9.11. */
const MAX_COLSPAN = 1000;

/** A lone row with more text than this is a page set in columns. */
const COLUMNS_CHARS = 500;

const cellsOf = (row: Box) => row.children.filter(isBox).filter(({ name }) => name === 'td' || name === 'th');

export function gridOf(table: Box, spend: Spend): Grid {
  const sections = findAll(table, ({ name }) => /^(?:thead|tbody|tfoot|caption)$/.test(name));
  const rowsIn = (name: string) =>
    sections.filter((section) => section.name === name).flatMap((section) => slotsOf(section, spend));
  const head = rowsIn('thead');
  const body = [...rowsIn('tbody'), ...rowsIn('tfoot')];
  if (head.length === 0) {
    const isHeadRow = (row: Slot[]) =>
      row.at(-1)?.name === 'th' && row.every((cell) => cell?.name !== 'td' || !cell.chars);
    const firstData = body.findIndex((row) => !isHeadRow(row));
    for (const row of body.splice(0, firstData < 0 ? 1 : firstData)) head.push(row);
  }

  // A column in which no cell begins exists only because of a span like `colspan="100"`.
  const rows = [...head, ...body];
  const width = rows.reduce(
    (most, row) => Math.max(most, row.findLastIndex((cell, at) => cell !== row[at - 1]) + 1),
    0,
  );
  spend(width * rows.length);
  const padded = (row: Slot[]) => Array.from({ length: width }, (_, column) => row[column]);
  return { head: head.map(padded), body: body.map(padded), width };
}

function slotsOf(section: Box, spend: Spend): Slot[][] {
  const rows = findAll(section, ({ name }) => name === 'tr');
  const slots = rows.map((): Slot[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (slots[top]?.[left]) left++;
      const { colspan = '', rowspan = '' } = cell.attribs;
      const across = Math.min(Math.max(Number.parseInt(colspan, 10) || 1, 1), MAX_COLSPAN);
      const down = rowspan === '0' ? rows.length : Math.max(Number.parseInt(rowspan, 10) || 1, 1);
      for (const covered of slots.slice(top, top + down)) {
        spend(across);
        for (let column = left; column < left + across; column++) covered[column] ??= cell;
      }
      left += across;
    }
  });
  return slots.filter((row) => row.length > 0);
}

/** A table that only arranges the page, and whose cells are to be read one after another. */
export function isLayout(table: Box, { head, body, width }: Grid): boolean {
  if (/^(?:presentation|none)$/.test(table.attribs.role ?? '')) return true;
  if (head.length > 0) return false;
  const isColumns = body.length === 1 && table.chars > COLUMNS_CHARS;
  return width < 2 || isColumns || !fitsPipes(body);
}

/** A cell of a Markdown table is one line, with no room for a code block, a heading or another table. */
export function fitsPipes(rows: Slot[][]): boolean {
  return rows.every((row) => row.every((cell) => !(cell?.hasCode || cell?.hasTable || cell?.hasHeading)));
}

/** One heading a column. Stacked headings are joined, as in "2024 / Sales". */
export function columnHeadings({ head, width }: Grid, textOf: (cell: Slot) => string): string[] {
  return Array.from({ length: width }, (_, column) =>
    [...new Set(head.map((row) => row[column]))].map(textOf).filter(Boolean).join(' / '),
  );
}

/** A merged cell is repeated, so that each row reads alone. One that spans the table is a title, and is given once. */
export function pipeTable(grid: Grid, textOf: (cell: Slot) => string): string {
  const line = (cells: string[]) => `| ${cells.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`;
  const rows = grid.body.map((row) => row.map((cell, at) => (at > 0 && row[0] === row.at(-1) ? '' : textOf(cell))));
  const headings = columnHeadings(grid, textOf);
  return [headings, headings.map(() => '---'), ...rows.filter((row) => row.some(Boolean))].map(line).join('\n');
}
