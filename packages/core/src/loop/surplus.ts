import { registrableDomain } from '@mannerly/scheduler';
import type { Lane } from './lane.js';

/** Hosts are not passed back and forth over a difference this small. */
const TOLERANCE = 1.1;

/** The lanes that a worker should leave to others. A registrable domain moves whole or not at all. */
export function surplusAmong(lanes: Lane[], fairShare: number): Lane[] {
  if (lanes.length <= fairShare * TOLERANCE) return [];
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
