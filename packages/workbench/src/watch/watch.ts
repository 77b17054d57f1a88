import { CrawlError, check, type ErrorCode } from '@mannerly/fetcher';
import { diffForAnyEngine, type EngineDiff, type EngineName } from '@mannerly/robots';
import PQueue from 'p-queue';
import * as z from 'zod/mini';
import { Visit, type VisitOptions } from '../visit.js';
import { History, historyShape, type Look, versionOf } from './history.js';

/** Each site in hand has its log in memory and some files open. */
const SITES_AT_ONCE = 32;

export interface WatchOptions extends VisitOptions {
  /** Where the history is kept. Default `robots-history`. */
  folder?: string;
  /** Called before the look is written down, so that a crash can repeat an alarm but never lose one. */
  onResult?(result: WatchResult): void | Promise<void>;
}

export interface WatchResult {
  origin: string;
  /** The meaning has changed, the fetch fails, or the history cannot be used. */
  alarm: boolean;
  look?: Look;
  /** Against the last version that was read, however many failures lie between. */
  diff?: EngineDiff;
  /** The site's Retry-After still runs, so it was not asked, and `look` is the one before. */
  paused?: true;
  /** What is wrong with this site's history. */
  error?: { code: ErrorCode; message: string };
}

const FAILING = { event: 'failing', diff: undefined } as const;

const shape = { ...historyShape, onResult: z.optional(check.callback<NonNullable<WatchOptions['onResult']>>()) };

async function compare(history: History, looks: Look[], file: Uint8Array, engine: EngineName | undefined) {
  const [version, last] = [versionOf(file), looks.findLast((look) => look.version)?.version];
  if (!last || last === version) return { event: last ? 'same' : 'first', version } as const;
  const diff = diffForAnyEngine(await history.read(last), file, engine && [engine]);
  return { event: diff ? 'changed' : 'edited', version, diff } as const;
}

/** Looks once at each site's robots.txt, and keeps what it saw. No site's trouble stops another's look. */
export async function watchRobots(
  sites: readonly (string | URL)[],
  options: WatchOptions = {},
): Promise<WatchResult[]> {
  check.checkOptions({ sites: z.array(z.unknown()) }, { sites });
  const visit = new Visit(sites, options, shape);
  const { folder, onResult } = z.parse(z.object(shape), options);

  async function tell(result: WatchResult): Promise<WatchResult> {
    await onResult?.(result);
    return result;
  }

  async function lookAt(origin: string): Promise<WatchResult> {
    const history = new History(folder, origin);
    const looks = await history.looks();
    const last = looks.at(-1);
    if (last?.notBefore && Date.parse(last.notBefore) > Date.now()) {
      return tell({ origin, alarm: last.event === 'failing', look: last, paused: true });
    }
    const { fetch, file } = await visit.robotsOf(origin);
    const { diff, ...seen } = file ? await compare(history, looks, file, options.engine) : FAILING;
    const look = { at: new Date().toISOString(), ...seen, ...fetch };
    const result = await tell({ origin, alarm: !file || diff !== undefined, look, diff });
    await history.add(look, file);
    return result;
  }

  const lookOrExplain = (origin: string) =>
    lookAt(origin).catch((error) => {
      if (!(error instanceof CrawlError)) throw error;
      return tell({ origin, alarm: true, error: { code: error.code, message: error.message } });
    });
  const origins = [...new Set(visit.sites.map(({ origin }) => origin))];
  const queue = new PQueue({ concurrency: SITES_AT_ONCE });
  return visit.during(() => queue.addAll(origins.map((origin) => () => lookOrExplain(origin))));
}
