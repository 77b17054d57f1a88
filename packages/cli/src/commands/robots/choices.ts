import { UsageError } from '../../exit.js';

/** Checks a flag against names that only the subcommand loads. */
export function oneOf<Name extends string>(flag: string, names: readonly Name[], typed: string): Name {
  const name = names.find((each) => each === typed);
  if (name) return name;
  throw new UsageError(`${flag} must be one of ${names.join(', ')}, not "${typed}".`);
}
