import { ENGINE_NAMES, ENGINES, type Engine, type EngineName } from './engines.js';
import { badInput } from './errors.js';
import { type Line, readLines } from './lines.js';
import { type Octets, readOctets } from './octets.js';
import { Robots } from './robots.js';

export interface ParseOptions {
  /** Whose reading of the file to follow. The default is `polite`. */
  readonly engine?: EngineName;
}

/** Reads the first 500 KiB of a robots.txt. No content is an error: a line that means nothing is skipped. */
export function parseRobots(input: string | Uint8Array, options: ParseOptions = {}): Robots {
  const engine = engineFrom(options);
  return new Robots(linesOf(input, engine), engine);
}

export function linesOf(input: string | Uint8Array, engine: Engine): Line[] {
  return readLines(octetsOf(input, engine), engine.syntax);
}

export function octetsOf(input: string | Uint8Array, { syntax }: Engine): Octets {
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    throw badInput('ERR_INVALID_OPTION', `Expected robots.txt as a string or a Uint8Array, got ${typeof input}.`);
  }
  return readOctets(input, syntax);
}

export function engineFrom(options: ParseOptions): Engine {
  if (typeof options !== 'object' || options === null) {
    throw badInput(
      'ERR_INVALID_OPTION',
      `Expected options such as { engine: 'google' }, got ${JSON.stringify(options)}.`,
    );
  }
  const { engine = 'polite', ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw badInput('ERR_INVALID_OPTION', `No option is named "${unknown}". The only option is "engine".`);
  }
  if (!ENGINE_NAMES.includes(engine)) {
    throw badInput('ERR_INVALID_OPTION', `No engine is named "${engine}". Use one of: ${ENGINE_NAMES.join(', ')}.`);
  }
  return ENGINES[engine];
}
