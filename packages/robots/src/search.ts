/** Finds a piece in a text. A string is one. */
export interface Search {
  indexOf(piece: string, from: number): number;
}

const ASCII_CODES = 128;

/**
 * Searches ASCII text at 32 places a step, from a bit set of each character's positions. Repetitive text slows the
 * built-in search to several steps a place, which adds up over thousands of wildcard rules.
 */
export class BitSearch implements Search {
  readonly #length: number;
  readonly #wordsPerCode: number;
  readonly #positions: Int32Array;

  constructor(text: string) {
    this.#length = text.length;
    this.#wordsPerCode = (text.length >>> 5) + 2;
    this.#positions = new Int32Array(ASCII_CODES * this.#wordsPerCode);
    for (let at = 0; at < text.length; at++) {
      const word = text.charCodeAt(at) * this.#wordsPerCode + (at >>> 5);
      this.#positions[word] = (this.#positions[word] ?? 0) | (1 << (at & 31));
    }
  }

  indexOf(piece: string, from: number): number {
    for (let start = from; start + piece.length <= this.#length; start += 32) {
      let places = -1;
      for (let i = 0; i < piece.length && places !== 0; i++) places &= this.#bitsFrom(piece.charCodeAt(i), start + i);
      if (places !== 0) return start + 31 - Math.clz32(places & -places);
    }
    return -1;
  }

  /** Bit n says whether the character stands at `at + n`. */
  #bitsFrom(code: number, at: number): number {
    const word = code * this.#wordsPerCode + (at >>> 5);
    const shift = at & 31;
    // Two shifts, because a shift by 32 is a shift by 0.
    return ((this.#positions[word] ?? 0) >>> shift) | (((this.#positions[word + 1] ?? 0) << 1) << (31 - shift));
  }
}
