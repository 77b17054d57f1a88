import { describe, expect, it } from 'vitest';
import { decodeText, encodingOf } from '../src/charset.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const META = '<meta charset="koi8-r">';
const XML = '<?xml version="1.0" encoding="ISO-8859-1"?>';

describe('decodeText', () => {
  it.each([
    ['UTF-8 by default', Buffer.from('é'), 'text/html', 'é'],
    ['the header', latin1('\xe9'), 'text/plain; Charset="ISO-8859-1"', 'é'],
    ['windows-1252 punctuation', latin1('\x80\x93\x94\x9f'), 'text/html;charset=latin1', '€“”Ÿ'],
    ['a multi-byte encoding', latin1('\x93\xfa\x96\x7b'), 'text/html; charset=shift_jis', '日本'],
    ['a meta tag', latin1(`${META}\xc4`), 'text/html', `${META}д`],
    ['a meta tag with no header', latin1(`${META}\xc4`), undefined, `${META}д`],
    ['the header over a meta tag', Buffer.from(`${META}é`), 'text/html; charset=utf-8', `${META}é`],
    ['no meta tag in JSON', Buffer.from(`${META}é`), 'application/json', `${META}é`],
    ['no meta tag in XML', Buffer.from(`<?xml?>${META}é`), 'text/xml', `<?xml?>${META}é`],
    ['an XML declaration', latin1(`${XML}\xe9`), 'application/xml', `${XML}é`],
    ['the header over a declaration', Buffer.from(`${XML}é`), 'text/xml; charset=utf-8', `${XML}é`],
    ['a UTF-8 mark over the header', Buffer.from('\uFEFFé'), 'text/plain; charset=latin1', 'é'],
    ['a UTF-16LE mark', utf16('\uFEFFé'), 'text/html; charset=utf-8', 'é'],
    ['a UTF-16BE mark', utf16('\uFEFFé').swap16(), 'text/csv', 'é'],
    ['past an unknown label', Buffer.from('é'), 'text/html; charset=klingon', 'é'],
    ['past a label that cannot be decoded', Buffer.from('é'), 'text/html; charset=iso-2022-kr', 'é'],
    ['broken bytes', latin1('a\xff'), 'text/plain', 'a\uFFFD'],
    ['an empty body', Buffer.alloc(0), undefined, ''],
  ])('reads %s', (_name, bytes, contentType, text) => {
    expect(decodeText(bytes, contentType)).toBe(text);
  });
});

it('names an encoding as the standard does', () => {
  expect(encodingOf(Buffer.alloc(0), 'text/html; charset=utf8')).toBe('UTF-8');
});
