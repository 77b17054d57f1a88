import { mediaType as mediaTypeIn } from '@mannerly/core';
import { CrawlError, decodeText } from '@mannerly/fetcher';
import { interruptible } from '../time-limit.js';
import type { Content } from './content.js';
import { fromHtml } from './from-html.js';
import { fromMarkdown } from './from-markdown.js';
import { fromPdf } from './from-pdf.js';
import { codeBlock } from './syntax.js';

interface Source {
  /** The final URL, after redirects. */
  url: string;
  /** The Content-Type header. */
  contentType: string | undefined;
  bytes: Buffer;
  /** Whether a browser has run the page's scripts. */
  rendered?: boolean;
}

const KINDS: [RegExp, Content['kind']][] = [
  [/^(?:text\/html|application\/xhtml\+xml)$/, 'html'],
  [/^text\/(?:x-)?markdown$/, 'markdown'],
  [/^(?:application|text)\/(?:.+\+)?json$/, 'json'],
  [/^application\/(?:x-)?pdf$/, 'pdf'],
  [/^text\/|^application\/(?:(?:.+\+)?xml|(?:x-)?(?:yaml|ndjson|javascript)|toml)$/, 'text'],
];

/** How the binary files that are most often mislabelled begin, in hexadecimal. */
const SIGNATURES = {
  '89504e47': 'image/png',
  ffd8ff: 'image/jpeg',
  '47494638': 'image/gif',
  '504b0304': 'application/zip',
  '1f8b': 'application/gzip',
};

const kindOf = (mediaType: string) => KINDS.find(([pattern]) => pattern.test(mediaType))?.[1];

/** Whether a body of this type is worth downloading. One of no stated type is judged by its bytes. */
export function canConvert(mediaType: string | undefined): boolean {
  return !mediaType || kindOf(mediaType) !== undefined;
}

export async function convert({ url, contentType, bytes, rendered }: Source, signal?: AbortSignal): Promise<Content> {
  const mediaType = mediaTypeIn({ 'content-type': contentType });
  const stated = kindOf(mediaType ?? '');
  if (stated === 'pdf' || bytes.toString('latin1', 0, 5) === '%PDF-') return fromPdf(bytes, signal);
  if (!canConvert(mediaType)) throw unsupported(`is ${mediaType}`);

  const text = decodeText(bytes, contentType);
  if (isBinary(text)) {
    const head = bytes.toString('hex', 0, 4);
    const actual = Object.entries(SIGNATURES).find(([signature]) => head.startsWith(signature))?.[1];
    throw unsupported(`is ${actual ?? 'binary data'}, sent ${mediaType ? `as ${mediaType}` : 'with no type'}`);
  }
  const kind = stated ?? (/^\s*<(?:!doctype html|!--|html|head|body|div|h1|p)/i.test(text) ? 'html' : 'text');
  if (kind === 'html') return fromHtml(text, { url, mediaType, rendered }, signal);
  if (kind === 'markdown') return interruptible(signal, () => fromMarkdown(text, url));
  return { kind, markdown: kind === 'json' ? `${codeBlock(text, 'json')}\n` : text, notes: [] };
}

/** The MIME Sniffing Standard's binary bytes (§7.1) are a tenth of compressed data; a text may have a stray few. */
function isBinary(text: string): boolean {
  const head = text.slice(0, 8192);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted
  const controls = head.match(/[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > 1 + head.length / 50;
}

function unsupported(what: string): CrawlError {
  return new CrawlError('ERR_UNSUPPORTED_TYPE', `The body ${what}. Only HTML, Markdown, text, JSON and PDF are read.`);
}
