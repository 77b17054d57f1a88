import type { Engine } from './engines.js';
import { type Line, readLines } from './lines.js';
import { readOctets } from './octets.js';
import { engineFrom, type ParseOptions } from './options.js';
import { Robots } from './robots.js';

/** Reads the first 500 KiB of a robots.txt. No content is an error: a line that means nothing is skipped. */
export function parseRobots(input: string | Uint8Array, options: ParseOptions = {}): Robots {
  const engine = engineFrom(options);
  return new Robots(linesOf(input, engine), engine);
}

export function linesOf(input: string | Uint8Array, { syntax }: Engine): Line[] {
  return readLines(readOctets(input, syntax), syntax);
}
