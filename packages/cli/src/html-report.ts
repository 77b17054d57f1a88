import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import type { Crawler, Summary } from '@mannerly/core';
import { EXIT, UsageError } from './exit.js';
import { say } from './terminal.js';

const cannotWrite = (path: string, cause: unknown) => `--report cannot write ${path} (${(cause as Error).message}).`;

/** Leaves the path as it was, so that a crawl that fails to start costs no earlier report. */
function refuseUnwritable(path: string): void {
  if (path === '-') throw new UsageError('--report needs a file, such as report.html.');
  try {
    const isNew = !existsSync(path);
    appendFileSync(path, '');
    if (isNew) rmSync(path);
  } catch (cause) {
    throw new UsageError(cannotWrite(path, cause), { cause });
  }
}

/** Listens to a crawl that has yet to run, and gives the function that writes its report. */
export async function startReport(crawler: Crawler, path: string): Promise<(summary: Summary) => Promise<void>> {
  refuseUnwritable(path);
  const { reportOn } = await import('@mannerly/workbench');
  const report = reportOn(crawler);
  return async (summary) => {
    const page = await report.html(summary);
    try {
      writeFileSync(path, page);
      say(`Wrote the report to ${path}.`);
    } catch (cause) {
      say(cannotWrite(path, cause));
      process.exitCode = EXIT.failed;
    }
  };
}
