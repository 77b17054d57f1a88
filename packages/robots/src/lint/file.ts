import { MAX_ROBOTS_BYTES } from '../engines.js';
import { toOctets, toText, utf16In } from '../octets.js';
import type { Findings } from './finding.js';
import type { Subject } from './subject.js';

export function* html({ isHtml }: Subject): Findings {
  if (!isHtml) return;
  yield {
    code: 'html',
    severity: 'error',
    message:
      'This is an HTML page. Crawlers use any line in it that happens to be a rule, and otherwise crawl everything.',
    fix: 'Serve plain text at /robots.txt, or answer 404 if there are no rules.',
  };
}

export function* oversize({ bytes, texts }: Subject): Findings {
  if (bytes.length <= MAX_ROBOTS_BYTES) return;
  yield {
    code: 'oversize',
    severity: 'error',
    line: texts.length,
    message: 'The file passes 500 KiB here. Google ignores the rest, and Yandex ignores the whole file.',
    fix: 'Replace lists of pages with a folder or a "*" pattern.',
  };
}

export function* badEncoding({ bytes, lines }: Subject): Findings {
  if (utf16In(bytes) || bytes.subarray(0, 64).includes(0)) {
    yield {
      code: 'bad-encoding',
      severity: 'error',
      message: 'The file is UTF-16 or binary. Search engines find no rules in it and crawl everything.',
      fix: 'Save it as plain text in UTF-8.',
    };
  }
  for (const { line, value } of lines) {
    if (!toText(value).includes('\ufffd')) continue;
    yield {
      code: 'bad-encoding',
      severity: 'warning',
      line,
      message: 'This line is not valid UTF-8, so it misses URLs that are.',
      fix: 'Save the file as UTF-8, or percent-encode the path.',
    };
  }
}

/** A letter from U+0400 to U+04FF, in UTF-8. */
const CYRILLIC = /[\xd0-\xd3][\x80-\xbf]/;

export function* rawCyrillic({ lines }: Subject): Findings {
  for (const { line, field, value } of lines) {
    if (field === 'user-agent' || !CYRILLIC.test(value) || toOctets(toText(value)) !== value) continue;
    yield {
      code: 'raw-cyrillic',
      severity: 'warning',
      line,
      message: 'Yandex does not accept Cyrillic letters in robots.txt, so this line may have no effect there.',
      fix: 'Percent-encode the path ("/%D0%B4" for "/д"), and write a host name in Punycode.',
    };
  }
}
