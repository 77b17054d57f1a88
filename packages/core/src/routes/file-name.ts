import { extname, join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { digest } from '../url/identity.js';

/** In characters. Even at four bytes each that fits a file system's 255, with room for a digest and an extension. */
const MAX_STEM = 50;
const MAX_EXTENSION = 10;
const UNSAFE = /[\p{C}<>:"|?*/\\]|^[.\s-]|[.\s]$/gu;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** One part of a path, safe on any system: it cannot climb, hide, or pass for an option. */
export function safeSegment(text: string, mark = ''): string {
  const clean = text.replace(UNSAFE, '_');
  const extension = extname(clean).length <= MAX_EXTENSION ? extname(clean) : '';
  const stem = [...clean.slice(0, clean.length - extension.length)];
  const cut = stem.length > MAX_STEM ? `-${digest(text).slice(0, 8)}` : '';
  return `${WINDOWS_DEVICE.test(clean) ? '_' : ''}${stem.slice(0, MAX_STEM).join('')}${mark || cut}${extension}`;
}

/** A path below the files folder: the name that was given, or one that no other URL has. */
export function fileNameFor(url: URL, name: string | undefined): string {
  const segments = name?.split(/[/\\]/).filter((segment) => !/^\.{0,2}$/.test(segment));
  if (segments?.length) return join(...segments.map((segment) => safeSegment(segment)));
  const last = percentDecode(url.pathname.slice(url.pathname.lastIndexOf('/') + 1)) || 'index';
  return join(safeSegment(url.host), safeSegment(last, `-${digest(url.href).slice(0, 12)}`));
}
