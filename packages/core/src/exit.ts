import {
  type Cookies,
  CrawlError,
  clientOf,
  Door,
  type DoorSettings,
  doorShape,
  type Hop,
  type PoliteFetch,
  withRobotsToken,
} from '@mannerly/fetcher';
import type { HostRecords } from '@mannerly/scheduler';
import type { Passage } from './passage/passage.js';

/** A crawl's way out: a door of its own, or its share of one that others use too. */
export type Exit = Passage & Pick<Door, 'settings' | 'scheduler' | 'inFlight' | 'longestWait' | 'close'>;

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

export interface ExitParts {
  records: HostRecords;
  cookies: Cookies;
  headersFor(url: URL): Record<string, string>;
  onHop(hop: Hop): void;
}

export function openExit(settings: DoorSettings & { fetch?: PoliteFetch }, parts: ExitParts): Exit {
  if (!settings.fetch) return new Door(settings, parts);
  const { door, jarCookies = parts.cookies } = clientOf(settings.fetch);
  const { maxWaitMs, purpose } = settings;
  return {
    settings,
    scheduler: door.scheduler,
    get inFlight() {
      return door.inFlight;
    },
    longestWait: () => door.longestWait(),
    knownRules: (url) => door.knownRules(url),
    rulesFor: (url, signal) => door.rulesFor(url, signal, maxWaitMs),
    send(request, options) {
      const headers = { ...parts.headersFor(request.url), ...request.headers };
      return door.send({ ...request, headers }, { cookies: jarCookies, maxWaitMs, purpose, ...options });
    },
    async close() {},
  };
}
