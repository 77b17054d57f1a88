import { registrableDomain, type Share } from '@mannerly/scheduler';
import type { Lane } from './lane.js';

/** Hosts are not passed back and forth over a difference this small. */
const TOLERANCE = 1.1;

/** A worker is over its share for a moment whenever the others' hosts finish first, and a handover would then only cost time. */
const LOOKS_OF_PATIENCE = 3;

/** Tells which lanes a worker should leave to others: at once for a newcomer, else when its surplus has lasted. */
export class Surplus {
  #workers = 1;
  #looksOverShare = 0;

  among(lanes: Lane[], { hosts, workers }: Share): Lane[] {
    const hasNewcomer = workers > this.#workers;
    this.#workers = workers;
    this.#looksOverShare = lanes.length > hosts * TOLERANCE ? this.#looksOverShare + 1 : 0;
    return this.#looksOverShare > (hasNewcomer ? 0 : LOOKS_OF_PATIENCE) ? wholeDomains(lanes, hosts) : [];
  }
}

/** A registrable domain moves whole or not at all. */
function wholeDomains(lanes: Lane[], fairShare: number): Lane[] {
  const domains = new Map<string, Lane[]>();
  for (const lane of lanes) {
    const domain = registrableDomain(lane.host);
    if (!domains.get(domain)?.push(lane)) domains.set(domain, [lane]);
  }
  let excess = lanes.length - fairShare;
  return [...domains.values()].flatMap((kin) => {
    if (kin.length > excess) return [];
    excess -= kin.length;
    return kin;
  });
}
