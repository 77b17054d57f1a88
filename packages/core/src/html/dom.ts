import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';

export type Parser = 'parse5' | 'htmlparser2';

/** Loads a library at first use, which a getter cannot do with `import`. */
const requireLate = createRequire(import.meta.url);

export function loadDom(text: string, parser: Parser, mediaType: string | undefined, url: string): CheerioAPI {
  const isXml = mediaType !== 'application/xhtml+xml' && /[/+]xml$/.test(mediaType ?? '');
  if (isXml || parser === 'htmlparser2') {
    return (requireLate('cheerio/slim') as typeof import('cheerio/slim')).load(text, { xml: isXml, baseURI: url });
  }
  return (requireLate('cheerio') as typeof import('cheerio')).load(text, { baseURI: url, scriptingEnabled: false });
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
