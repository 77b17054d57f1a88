import type { Escapes } from './engines.js';
import { spellPattern } from './escapes.js';
import type { Octets } from './octets.js';
import type { Search } from './search.js';

export interface Pattern {
  /** The text before the first `*`. */
  readonly prefix: string;
  /** The text after each `*`. */
  readonly pieces: readonly string[];
  /** Ends in `$`. */
  readonly anchored: boolean;
  /** RFC 9309 §2.2.2: the pattern with the most octets wins. */
  readonly length: number;
}

const NO_PIECES: readonly string[] = [];

export function compilePattern(written: Octets, escapes: Escapes): Pattern {
  const anchored = written[written.length - 1] === '$';
  const body = spellPattern(anchored ? written.slice(0, -1) : written, escapes);
  const length = body.length + Number(anchored);
  const star = body.indexOf('*');
  if (star < 0) return { prefix: body, pieces: NO_PIECES, anchored, length };
  return { prefix: body.slice(0, star), pieces: piecesAfter(body, star), anchored, length };
}

/** A run of `*` counts as one. A loop, because `split` takes several times as long. */
function piecesAfter(body: string, firstStar: number): string[] {
  const pieces: string[] = [];
  let start = firstStar + 1;
  for (let star = body.indexOf('*', start); star >= 0; star = body.indexOf('*', start)) {
    if (star > start) pieces.push(body.slice(start, star));
    start = star + 1;
  }
  pieces.push(body.slice(start));
  return pieces;
}

/** The earliest place for a piece leaves the most room for the rest, so there is never a reason to go back. */
export function matches({ prefix, pieces, anchored }: Pattern, target: string, search: Search = target): boolean {
  // Quicker than `startsWith`, which compares a character at a time.
  if (target.slice(0, prefix.length) !== prefix) return false;
  let position = prefix.length;
  for (const piece of pieces) {
    const found = search.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  if (!anchored) return true;
  const last = pieces.at(-1);
  return last === undefined ? position === target.length : target.endsWith(last);
}
