import { check } from '@mannerly/fetcher';
import { diffForAnyEngine, type EngineDiff } from '@mannerly/robots';
import { siteUrl } from '../visit.js';
import { History, historyShape, type Look } from './history.js';

const DAY_MS = 24 * 3600 * 1000;

export interface HistoryOptions {
  /** Default `robots-history`. */
  folder?: string;
  /** How far back to go. Default 30. */
  days?: number;
}

export interface PastLook extends Look {
  diff?: EngineDiff;
}

/** What `watchRobots` has seen of a site, oldest first. It asks the site nothing. */
export async function readHistory(site: string | URL, options?: HistoryOptions): Promise<PastLook[]> {
  const { folder, days } = check.checkOptions({ ...historyShape, days: check.or(check.wholeNumber(1), 30) }, options);
  const history = new History(folder, siteUrl(site).origin);
  const since = Date.now() - days * DAY_MS;
  const recent: PastLook[] = [];
  let before: string | undefined;
  for (const look of await history.looks()) {
    const { at, event, version } = look;
    if (Date.parse(at) >= since) {
      const diff =
        event === 'changed' && before && version
          ? diffForAnyEngine(await history.read(before), await history.read(version))
          : undefined;
      recent.push({ ...look, diff });
    }
    before = version ?? before;
  }
  return recent;
}
