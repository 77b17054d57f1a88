import { BOTS, type Bot, caveatOn, PURPOSE_TITLES } from '@mannerly/robots';
import { element, setText } from './dom.js';
import type { Cell, Place } from './messages.js';

/** Places in `BOTS`, in the order of the rows. */
const ROWS = Object.keys(PURPOSE_TITLES).flatMap((purpose) =>
  BOTS.flatMap((bot, i) => (bot.purpose === purpose ? i : [])),
);

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const within = (length: number, index: number) => Math.max(0, Math.min(length - 1, index));

const nameOf = (bot: Bot) => element('th', { scope: 'row' }, bot.token, element('small', {}, caveatOn(bot)));

/** Bots by URLs. It is one stop for the Tab key, and keeps its cells from answer to answer so that focus stays put. */
export class Grid {
  selected: Place = { bot: ROWS[0] ?? 0, url: 0 };
  readonly #table: HTMLElement;
  readonly #onSelect: () => void;
  #urls: string[] = [];
  /** By URL, then by bot. */
  #cells: HTMLElement[][] = [];

  constructor(table: HTMLElement, onSelect: () => void) {
    this.#table = table;
    this.#onSelect = onSelect;
    table.onkeydown = (event) => {
      const [rows, columns] = MOVES[event.key] ?? [];
      if (rows === undefined || columns === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      const bot = ROWS[within(ROWS.length, ROWS.indexOf(this.selected.bot) + rows)] ?? 0;
      this.#cells[within(this.#urls.length, this.selected.url + columns)]?.[bot]?.focus();
    };
  }

  show(urls: string[], columns: Cell[][]): void {
    if (urls.join('\n') !== this.#urls.join('\n')) this.#build(urls);
    columns.forEach((column, url) => {
      column.forEach(({ allowed, wasAllowed, line }, bot) => {
        const cell = this.#cells[url]?.[bot];
        if (!cell) return;
        const isChanged = allowed !== wasAllowed;
        const verdict = allowed ? 'allowed' : 'blocked';
        setText(cell, isChanged ? `now ${verdict}` : verdict);
        cell.className = `${allowed ? 'good' : 'bad'}${isChanged ? ' changed' : ''}`;
        cell.title = line ? `Line ${line}` : '';
      });
    });
  }

  #build(urls: string[]): void {
    this.#urls = urls;
    this.#cells = urls.map((_, url) =>
      BOTS.map((_, bot) => element('td', { tabIndex: -1, onfocus: () => this.#select({ bot, url }) })),
    );
    const heads = urls.map((url) => {
      const path = url.replace(/^https?:\/\/[^/?#]*\/?/i, '/');
      const parts = path.split(/(?=[/?&])/).flatMap((part) => [part, element('wbr', {})]);
      return element('th', { scope: 'col', title: url }, element('code', {}, ...parts));
    });
    const bodies = Object.entries(PURPOSE_TITLES).map(([purpose, title]) => {
      const rows = BOTS.flatMap((bot, i) =>
        bot.purpose === purpose
          ? element('tr', {}, nameOf(bot), ...this.#cells.flatMap((cells) => cells[i] ?? []))
          : [],
      );
      const heading = element('th', { scope: 'rowgroup', colSpan: urls.length + 1 }, element('span', {}, title));
      return element('tbody', {}, element('tr', {}, heading), ...rows);
    });
    const head = element('thead', {}, element('tr', {}, element('th', { scope: 'col' }, 'Bot'), ...heads));
    this.#table.replaceChildren(...(urls.length > 0 ? [head, ...bodies] : []));
    this.#mark({ ...this.selected, url: within(urls.length, this.selected.url) });
  }

  #select(place: Place): void {
    this.#mark(place);
    this.#onSelect();
  }

  #mark(place: Place): void {
    const cellAt = ({ url, bot }: Place) => this.#cells[url]?.[bot] ?? {};
    Object.assign(cellAt(this.selected), { tabIndex: -1, ariaSelected: null });
    Object.assign(cellAt(place), { tabIndex: 0, ariaSelected: 'true' });
    this.selected = place;
  }
}
