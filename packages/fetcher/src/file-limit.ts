/** Each slot can hold an open socket, an idle one and a spool file. */
const FILES_PER_SLOT = 3;
const FILES_FOR_THE_PROGRAM = 64;

let openFileLimit: number | undefined;

function readOpenFileLimit(): number {
  // Without this the report looks up the name of every open socket's peer.
  const report = process.report as NodeJS.ProcessReport & { excludeNetwork: boolean };
  const { excludeNetwork } = report;
  report.excludeNetwork = true;
  const { userLimits } = report.getReport() as { userLimits?: { open_files: { soft: number | 'unlimited' } } };
  report.excludeNetwork = excludeNetwork;
  return Number(userLimits?.open_files.soft) || Infinity;
}

/** The concurrency, lowered to what the process's open-file limit can carry. */
export function withinFileLimit(concurrency: number): number {
  openFileLimit ??= readOpenFileLimit();
  return Math.max(1, Math.min(concurrency, Math.floor((openFileLimit - FILES_FOR_THE_PROGRAM) / FILES_PER_SLOT)));
}
