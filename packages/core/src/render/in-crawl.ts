import type { Renderer, Rendition, ResourceCache } from '@mannerly/browser';
import type { Cookies, DoorResponse } from '@mannerly/fetcher';
import type { Exit } from '../exit.js';
import type { Job } from '../loop/lane.js';
import type { Settings } from '../options.js';
import { documentOrder } from './document.js';

const IDLE_MS = 60_000;

/** A crawl's browsers, and the subresources that its pages have in common. */
export interface Browsers {
  renderer: Renderer;
  cache: ResourceCache;
}

export async function openBrowsers({ chromium, renderConcurrency: concurrency }: Settings): Promise<Browsers> {
  const { openRenderer, ResourceCache } = await import('@mannerly/browser');
  const renderer = await openRenderer({ chromium, concurrency, idleMs: IDLE_MS });
  return { renderer, cache: new ResourceCache({ shared: false }) };
}

export type RenderJob = (job: Job, response: DoorResponse) => Promise<Rendition>;

export function jobRenderer(
  { renderer, cache }: Browsers,
  settings: Settings,
  door: Exit,
  cookies: Cookies,
): RenderJob {
  const terms = { door, cookies, cache, purpose: settings.purpose, maxWaitMs: settings.maxWaitMs };
  return ({ request, lane }, response) =>
    renderer.render({
      ...documentOrder(new URL(request.url), response, settings),
      ...terms,
      signal: lane.work.signal,
      waitSignal: lane.waits.signal,
    });
}
