import type { ErrorCode } from '@mannerly/core';
import type { Command } from 'commander';
import { EXIT } from './exit.js';
import { url } from './flag-values.js';
import { givenOptions, inFlagTerms } from './flags.js';
import { say } from './terminal.js';
import { isLiteralHost } from './url.js';

/** These are faults of the call or the installation, and not of the site. */
const WRONG_CALLS = new Set<ErrorCode | undefined>(['ERR_INVALID_OPTION', 'ERR_NO_BROWSER']);

/** Runs a command on one typed URL. A refusal or a failure is an outcome, with an exit code of its own. */
export async function lookUp<Options>(
  typed: string,
  command: Command,
  work: (target: URL, options: Options) => Promise<void>,
): Promise<void> {
  const target = url(typed.trim());
  try {
    await work(target, givenOptions<Options>(command, isLiteralHost(target) ? [target.origin] : []));
  } catch (error) {
    const { name, code, message } = error as Error & { code?: ErrorCode };
    if (name !== 'CrawlError' || WRONG_CALLS.has(code)) throw error;
    say(`error: ${inFlagTerms(message)}`);
    process.exitCode = code === 'ERR_DEFERRED' ? EXIT.deferred : EXIT.failed;
  }
}
