import type { EngineName, Explanation, Finding } from '@mannerly/robots';

/** A cell of the grid, by its places in `BOTS` and in the list of URLs. */
export interface Place {
  bot: number;
  url: number;
}

export interface Question {
  /** Absent while the file is the live one. */
  edited: string | undefined;
  urls: string[];
  selected: Place;
}

export interface Cell {
  allowed: boolean;
  wasAllowed: boolean;
  line: number | undefined;
}

export interface Change {
  label: string;
  tone?: 'good' | 'bad';
  /** A URL that shows it. */
  url?: string;
  detail: string;
}

/** The start of a list that may be too long to draw. */
export interface Part<Item> {
  items: Item[];
  total: number;
}

export interface Review {
  /** The gravest first. */
  findings: Part<Finding>;
  changes: Part<Change>;
  /** Whose reading shows the changes. */
  engine: EngineName | undefined;
  isFullyCompared: boolean;
}

export interface Answer extends Review {
  question: Question;
  /** For each URL, a cell for each bot. */
  columns: Cell[][];
  explanation: Explanation | undefined;
}
