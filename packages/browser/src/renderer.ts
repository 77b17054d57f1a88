import { CrawlError } from '@mannerly/fetcher';
import { firstLineOf } from './first-line.js';
import { findInstall } from './install.js';
import { Pool } from './pool.js';
import { tabOf } from './tab.js';
import type { Renderer, RenderOrder, Rendition } from './types.js';
import { Visit } from './visit.js';

interface RendererOptions {
  /** The program, if it is not to be looked for. */
  chromium: string | undefined;
  /** Pages open at once, each in a browser of its own. */
  concurrency: number;
  /** How long a browser is kept with nothing to do. */
  idleMs: number;
}

async function render(pool: Pool, order: RenderOrder): Promise<Rendition> {
  const lease = await pool.lease(order.waitSignal ?? order.signal);
  const visit = new Visit(order, lease);
  try {
    await visit.load();
    if (!visit.departure) {
      const snapshot = await visit.snapshot();
      return { kind: 'page', snapshot, tab: (onChange) => tabOf(visit, onChange), close: visit.close };
    }
    const request = visit.departure;
    await visit.keepCookies();
    await visit.close();
    return { kind: 'navigation', request };
  } catch (cause) {
    const crashed = visit.crashed || !lease.chromium.isAlive;
    await visit.close();
    order.signal?.throwIfAborted();
    if (visit.fault) throw visit.fault.error;
    const message = `The page could not be rendered: ${firstLineOf(cause)}`;
    const error = cause instanceof CrawlError ? cause : new CrawlError('ERR_RENDER', message, { cause });
    return { kind: 'failed', error, crashed };
  }
}

/** Throws if playwright-core or Chromium is missing. No browser starts until a page needs one. */
export async function openRenderer({ chromium, concurrency, idleMs }: RendererOptions): Promise<Renderer> {
  const pool = new Pool(await findInstall(chromium), concurrency, idleMs);
  return { render: (order) => render(pool, order), close: () => pool.close() };
}
