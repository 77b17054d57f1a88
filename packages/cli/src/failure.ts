import { CommanderError } from 'commander';
import { EXIT, UsageError } from './exit.js';
import { inFlagTerms } from './flags.js';
import { say } from './terminal.js';

type Failure = Error & { code?: string; cause?: NodeJS.ErrnoException };

const OUTPUT_REMEDIES: Record<string, string> = {
  ENOENT: 'Make its folder first.',
  EISDIR: 'That is a folder. Name a file, or for a crawl into Markdown files, end --out with a slash.',
};

/** An output that cannot even be opened was named wrongly, unless the disk has no room for it. */
function isDisksFault({ code, cause }: Failure): boolean {
  if (code !== 'ERR_OUTPUT') return code === 'ERR_STATE';
  return !/^(open|mkdir)$/.test(cause?.syscall ?? '') || /^(ENOSPC|EDQUOT)$/.test(cause?.code ?? '');
}

/** Explains an expected failure and gives its exit code. Anything else is a bug, and keeps its stack. */
export function explainFailure(error: Failure): number {
  // Commander has already printed the help or the mistake.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.complete : EXIT.wrongCall;
  // The reader has all it wants, as in `mannerly crawl … | head`.
  if (error.cause?.code === 'EPIPE') return EXIT.complete;
  if (!(error instanceof UsageError) && error.name !== 'CrawlError') throw error;

  say(`error: ${inFlagTerms(error.message)}`);
  const remedy = error.code === 'ERR_OUTPUT' && OUTPUT_REMEDIES[error.cause?.code ?? ''];
  if (remedy) say(remedy);
  return isDisksFault(error) ? EXIT.failed : EXIT.wrongCall;
}
