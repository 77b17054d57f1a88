import type { HostRecords } from '@mannerly/scheduler';
import type { Answered, Deferred, Failed } from './outcome.js';
import { pauseAskedFor } from './pause.js';
import { downloadRobots, type SendUngated } from './robots-download.js';

export interface RobotsInspection {
  /** The hops that led on to another. */
  redirects: { url: string; status: number }[];
  /** The last hop, and how it ended. */
  url: string;
  outcome: Answered | Deferred | Failed;
  /** The pause that the last answer asks for, or 0. */
  pauseMs: number;
}

/** One try at a robots.txt, hop by hop. A good copy is left for the gatekeeper, so that the site is asked once. */
export async function inspectRobots(
  origin: string,
  records: HostRecords,
  send: SendUngated,
): Promise<RobotsInspection> {
  const hops: Pick<RobotsInspection, 'url' | 'outcome'>[] = [];
  const recorded: SendUngated = async (request, options) => {
    const outcome = await send(request, options);
    hops.push({ url: request.url.href, outcome });
    return outcome;
  };
  const download = await downloadRobots(origin, recorded, undefined);
  if (download.kind === 'copy') await records.put('robots', origin, download.copy);

  const last = hops.pop() as (typeof hops)[number];
  return {
    ...last,
    redirects: hops.map(({ url, outcome }) => ({ url, status: (outcome as Answered).response.status })),
    pauseMs: last.outcome.kind === 'answered' ? pauseAskedFor(last.outcome.response.headers, Date.now()) : 0,
  };
}
