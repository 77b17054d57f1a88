import type { CheerioAPI } from 'cheerio';
import { exactParser } from './exact-parser.js';
import { atFirstUse, library } from './libraries.js';
import { parseLoosely } from './loose-parser.js';
import { sharedCheerio } from './shared-cheerio.js';

export type Parser = 'parse5' | 'htmlparser2';

const parseExactly = atFirstUse(exactParser);
const exactCheerio = atFirstUse(() => sharedCheerio(library('cheerio').load('', { scriptingEnabled: false })));
const looseCheerio = atFirstUse(() => sharedCheerio(library('cheerio/slim').load('')));
const xmlCheerio = atFirstUse(() => sharedCheerio(library('cheerio/slim').load('', { xml: true })));

/** Gives what `cheerio.load` would, sooner. Throws for a page past the limits in tree-limits.ts. */
export function loadDom(text: string, parser: Parser, mediaType: string | undefined, url: string): CheerioAPI {
  const isXml = mediaType !== 'application/xhtml+xml' && /[/+]xml$/.test(mediaType ?? '');
  if (isXml) return xmlCheerio()(parseLoosely(text, { xmlMode: true }), url);
  if (parser === 'htmlparser2') return looseCheerio()(parseLoosely(text, { xmlMode: false }), url);
  return exactCheerio()(parseExactly()(text), url);
}

function objectsIn(value: unknown): Record<string, unknown>[] {
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  if (typeof value !== 'object' || value === null) return [];
  return '@graph' in value ? objectsIn(value['@graph']) : [value as Record<string, unknown>];
}

export function jsonLdOf($: CheerioAPI): Record<string, unknown>[] {
  return $('script[type="application/ld+json" i]')
    .toArray()
    .flatMap((script) => {
      try {
        // Templates often leave raw line breaks inside strings, which JSON forbids.
        return objectsIn(
          JSON.parse(
            $(script)
              .text()
              .replace(/[\t\n\r]/g, ' '),
          ),
        );
      } catch {
        return [];
      }
    });
}
