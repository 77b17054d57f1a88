/** Each slot can hold an open socket, an idle one and a spool file. */
const FILES_PER_SLOT = 3;
const FILES_FOR_THE_PROGRAM = 64;
const SHARE_OF_FREE_FILES = 0.75;
const MIN_IDLE_SOCKETS = 32;

let knownLimit: number | undefined;

function openFileLimit(): number {
  if (knownLimit) return knownLimit;
  // Without this the report looks up the name of every open socket's peer.
  const report = process.report as NodeJS.ProcessReport & { excludeNetwork: boolean };
  const { excludeNetwork } = report;
  report.excludeNetwork = true;
  const { userLimits } = report.getReport() as { userLimits?: { open_files: { soft: number | 'unlimited' } } };
  report.excludeNetwork = excludeNetwork;
  knownLimit = Number(userLimits?.open_files.soft) || Infinity;
  return knownLimit;
}

/** The concurrency, lowered to what the process's open-file limit can carry. */
export function withinFileLimit(concurrency: number): number {
  return Math.max(1, Math.min(concurrency, Math.floor((openFileLimit() - FILES_FOR_THE_PROGRAM) / FILES_PER_SLOT)));
}

/** One for each slot and, while files are plentiful, for each host in hand: a handshake can cost more than a page. */
export function idleSocketsFor(concurrency: number, hosts: number, inOtherPools: number): number {
  const freeFiles = openFileLimit() - FILES_FOR_THE_PROGRAM - concurrency * FILES_PER_SLOT;
  const room = Math.max(0, freeFiles * SHARE_OF_FREE_FILES - inOtherPools);
  return Math.max(MIN_IDLE_SOCKETS, concurrency) + Math.min(hosts, room);
}
