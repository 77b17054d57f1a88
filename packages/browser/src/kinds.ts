import type { PageRequest } from './wire.js';

/** How a kind of request is treated. */
export interface Kind {
  sent: 'always' | 'with-media' | 'never';
  /** Without it the page is incomplete. */
  isVital: boolean;
  /** A site can reserve it from a purpose. */
  isContent: boolean;
  /** The same for every page that asks for it. */
  isAsset: boolean;
}

const KINDS = {
  script: { sent: 'always', isVital: true, isContent: false, isAsset: true },
  style: { sent: 'always', isVital: false, isContent: false, isAsset: true },
  data: { sent: 'always', isVital: true, isContent: true, isAsset: false },
  preflight: { sent: 'always', isVital: true, isContent: false, isAsset: false },
  frame: { sent: 'always', isVital: false, isContent: true, isAsset: false },
  media: { sent: 'with-media', isVital: false, isContent: true, isAsset: true },
  font: { sent: 'with-media', isVital: false, isContent: false, isAsset: true },
  /** An event stream never ends, so it would hold its host's turn for ever. */
  stream: { sent: 'never', isVital: true, isContent: true, isAsset: false },
  /** Beacons, reports, prefetches, icons and downloads: they cost the site a request, and put nothing on the page. */
  needless: { sent: 'never', isVital: false, isContent: false, isAsset: false },
} as const satisfies Record<string, Kind>;

const BY_RESOURCE_TYPE: Record<string, Kind> = {
  Script: KINDS.script,
  Stylesheet: KINDS.style,
  XHR: KINDS.data,
  Fetch: KINDS.data,
  Document: KINDS.frame,
  Image: KINDS.media,
  Media: KINDS.media,
  TextTrack: KINDS.media,
  Font: KINDS.font,
  EventSource: KINDS.stream,
};

export const isNavigation = (resourceType: string, request: PageRequest): boolean =>
  kindOf(resourceType, request) === KINDS.frame;

export function kindOf(resourceType: string, { method, headers }: PageRequest): Kind {
  const isDownload = resourceType === 'Document' && !headers.accept;
  if (isDownload || headers['sec-purpose']) return KINDS.needless;
  if (headers.accept === 'text/event-stream') return KINDS.stream;
  if (method === 'OPTIONS' && headers['access-control-request-method']) return KINDS.preflight;
  // Chromium has no name for a worker's script, nor for an icon.
  if (resourceType === 'Other' && headers.accept === '*/*' && method === 'GET') return KINDS.script;
  return BY_RESOURCE_TYPE[resourceType] ?? KINDS.needless;
}
