import { openRenderer, type Renderer, ResourceCache } from '@mannerly/browser';
import {
  type CallOptions,
  type Client,
  type DoorRequest,
  type FinalAnswer,
  isShareable,
  tooManyRedirects,
} from '@mannerly/fetcher';
import type { Answer } from '../page.js';
import { documentOrder, hopAfter, needsRendering } from './document.js';
import { asVisit } from './open-visits.js';
import type { RenderSettings } from './options.js';

/** Short, since nobody closes these browsers and the process cannot end while one is open. */
const IDLE_MS = 1000;

const renderers = new Map<string, Renderer>();
const caches = new WeakMap<Client, ResourceCache>();

async function rendererFor({ chromium, renderConcurrency: concurrency }: RenderSettings): Promise<Renderer> {
  const key = JSON.stringify([chromium, concurrency]);
  const opened = renderers.get(key) ?? (await openRenderer({ chromium, concurrency, idleMs: IDLE_MS }));
  // Of calls that open one together, all use the first.
  if (!renderers.has(key)) renderers.set(key, opened);
  return renderers.get(key) ?? opened;
}

/** As in a redirect, only shareable headers leave the call's origin. The browser sets Accept for each subresource. */
function headersOf({ url: own, headers = {} }: DoorRequest): (url: URL) => Record<string, string> {
  const lasting = Object.entries(headers).filter(([name]) => name !== 'accept' && !name.startsWith('content-'));
  return (url) => Object.fromEntries(lasting.filter(([name]) => url.origin === own.origin || isShareable(name)));
}

/** One call, through its redirects and those that its scripts make. */
export async function callAndRender(
  client: Client,
  first: DoorRequest,
  options: CallOptions,
  settings: RenderSettings,
): Promise<FinalAnswer & { response: Answer }> {
  const renderer = await rendererFor(settings);
  const { door } = client;
  const { maxRedirects } = door.settings;
  const { signal, maxWaitMs = door.settings.maxWaitMs, purpose = door.settings.purpose } = options;
  const cache = caches.get(client) ?? new ResourceCache({ shared: true });
  caches.set(client, cache);
  const cookies = client.cookiesForCall();
  const terms = { door, cookies, cache, maxWaitMs, purpose: purpose ?? undefined, signal };

  const redirects: string[] = [];
  for (let hop = first; redirects.length <= maxRedirects; ) {
    const { request, response, ...way } = await client.call(hop, { ...options, cookies });
    redirects.push(...way.redirects);
    if (!needsRendering(settings.render, response)) return { request, response, redirects };

    const order = { ...documentOrder(request.url, response, settings), ...terms, headersFor: headersOf(request) };
    const rendition = await asVisit(client, request.url, async () => {
      const rendered = await renderer.render(order);
      if (rendered.kind === 'page') await rendered.close();
      return rendered;
    });
    if (rendition.kind === 'failed') throw rendition.error;
    if (rendition.kind === 'page')
      return { request, response: { ...response, snapshot: rendition.snapshot }, redirects };
    const next = hopAfter(request, rendition);
    if (next instanceof Error) throw next;
    redirects.push(request.url.href);
    hop = next;
  }
  throw tooManyRedirects(maxRedirects);
}
