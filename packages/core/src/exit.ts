import {
  type Cookies,
  CrawlError,
  clientOf,
  Door,
  type DoorSettings,
  doorShape,
  type Hop,
  type PoliteFetch,
  shareableOf,
  withRobotsToken,
} from '@mannerly/fetcher';
import type { HostRecords } from '@mannerly/scheduler';
import type { Passage } from './passage/passage.js';

/** A crawl's way out: a door of its own, or its share of one that others use too. */
export type Exit = Passage &
  Pick<Door, 'settings' | 'scheduler' | 'inFlight' | 'spareSlots' | 'longestWait' | 'release' | 'close'>;

/** These can differ between the callers of one door. */
const PER_CALLER = ['maxWaitMs', 'purpose'];

/** Completes checked options. With a `fetch`, its door's settings stand, and giving them again is a mistake. */
export function withDoorSettings<Checked extends Omit<DoorSettings, 'robotsToken'> & { fetch?: PoliteFetch }>(
  checked: Checked,
  given: object = {},
): Checked & DoorSettings {
  if (!checked.fetch) return withRobotsToken(checked);
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const isFixed = (name: string) =>
    (name in doorShape || name === 'state' || name === 'cache') && !PER_CALLER.includes(name);
  const [misplaced] = stated.find(([name]) => isFixed(name)) ?? [];
  if (misplaced) {
    throw new CrawlError(
      'ERR_INVALID_OPTION',
      `\`${misplaced}\` cannot be given with \`fetch\`, whose own options stand.`,
    );
  }
  const own = Object.fromEntries(stated.filter(([name]) => PER_CALLER.includes(name)));
  return { ...checked, ...clientOf(checked.fetch).door.settings, ...own };
}

interface ExitParts {
  records: HostRecords;
  cookies: Cookies;
  headersFor(url: URL): Record<string, string>;
  onHop(hop: Hop): void;
}

/** The jar of a shared door's user replaces the crawl's own. */
export function jarOf({ fetch }: { fetch?: PoliteFetch }, own: Cookies): Cookies {
  return (fetch && clientOf(fetch).jarCookies) ?? own;
}

export function openExit(settings: DoorSettings & { fetch?: PoliteFetch }, parts: ExitParts): Exit {
  if (!settings.fetch) return new Door(settings, parts);
  const { door } = clientOf(settings.fetch);
  const cookies = jarOf(settings, parts.cookies);
  const { maxWaitMs, purpose } = settings;
  return {
    settings,
    scheduler: door.scheduler,
    get inFlight() {
      return door.inFlight;
    },
    get spareSlots() {
      return door.spareSlots;
    },
    longestWait: () => door.longestWait(),
    release: (host, origins) => door.release(host, origins),
    knownRules: (url) => door.knownRules(url),
    rulesFor: (url, signal) => door.rulesFor(url, signal, maxWaitMs),
    send(request, options) {
      const users = parts.headersFor(request.url);
      const headers = { ...(options.anonymous ? shareableOf(users) : users), ...request.headers };
      return door.send({ ...request, headers }, { cookies, maxWaitMs, purpose, ...options });
    },
    async close() {},
  };
}
