import { type Client, hostLimits } from '@mannerly/fetcher';
import { hostName, Latch, type Scheduler } from '@mannerly/scheduler';

/** The pages that single calls have open, by host. A crawl needs none of this: its lanes keep visits apart. */
const open = new WeakMap<Scheduler, Map<string, { count: number; ended: Latch }>>();

/** A promise while the URL's host has as many visits as it may have requests. */
export function whileVisited({ door }: Client, url: URL): Promise<void> | undefined {
  const name = hostName(url.hostname);
  const host = open.get(door.scheduler)?.get(name);
  return host && host.count >= hostLimits(door.settings, name).hostConcurrency ? host.ended.wait() : undefined;
}

/** Counts a visit to the URL's host for as long as `work` runs. */
export async function asVisit<T>({ door }: Client, url: URL, work: () => Promise<T>): Promise<T> {
  const name = hostName(url.hostname);
  const hosts = open.get(door.scheduler) ?? new Map();
  const host = hosts.get(name) ?? { count: 0, ended: new Latch() };
  open.set(door.scheduler, hosts.set(name, host));
  host.count++;
  try {
    return await work();
  } finally {
    if (--host.count === 0) hosts.delete(name);
    host.ended.open();
  }
}
