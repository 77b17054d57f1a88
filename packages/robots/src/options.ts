import { ENGINE_NAMES, ENGINES, type Engine, type EngineName } from './engines.js';
import { badInput } from './errors.js';

export interface ParseOptions {
  /** Whose reading of the file to follow. The default is `polite`. */
  readonly engine?: EngineName;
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
