import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cheerio from 'cheerio';
import * as slim from 'cheerio/slim';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadDom } from '../src/html/dom.js';

const URL = 'https://example.com/a/';
const SELECTORS = ['*', 'a[href], pre', 'div > p', 'body B', 'p + *', 'p:first', '> html', 'template *', '[a="1" i]'];

/** Unlike markup, this shows namespaces, where one text node ends, and the links between nodes. */
function outline(node) {
  const { type, name, namespace, data, attributes, children = [] } = node;
  const isLinked = children.every(
    (child, at) =>
      child.parent === node && child.prev === (children[at - 1] ?? null) && child.next === (children[at + 1] ?? null),
  );
  return [type, name, namespace, data, attributes, isLinked, children.map(outline)];
}

function summary($) {
  const positions = new Map(Array.from($(':not(none)'), (element, at) => [element, at]));
  const found = SELECTORS.map((selector) => Array.from($(selector), (element) => positions.get(element)));
  return JSON.stringify([$.html(), outline($.root()[0]), found]);
}

const joined = (part, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));
const oneOf = (list) => fc.constantFrom(...list.split('|'));

const text = joined(oneOf('a|b c| |\n|\r|\r\n|\f|\0|É|😀|&|&amp;|&amp|&notit;|&#32;|&#10;|&#13;|&#0;|=|/|>'), 4);
const name = oneOf(
  'html|head|body|p|div|DIV|a|b|font|pre|textarea|title|script|style|noscript|table|tr|td|caption|colgroup|col|' +
    'select|option|input|template|frameset|svg|foreignObject|math|mi|annotation-xml|br|xÉ|x\0',
);
const attribute = fc.oneof(
  oneOf(' type=hidden| type=text| encoding=text/html| color|/| viewBox=1| xlink:href=x| __proto__=x| É\0| =| A = 1'),
  fc.tuple(oneOf(' a=| href=|b='), oneOf(`"|'|`), text).map(([start, quote, value]) => start + quote + value + quote),
);
const tag = fc.tuple(oneOf('<|<|</'), name, joined(attribute, 3), oneOf('>|>|>|/>| >')).map((parts) => parts.join(''));
const debris = oneOf('<|</|<a|<a b="|<!--|-->|<![CDATA[|]]>|<!doctype html>|<?');
const soup = joined(fc.oneof(text, text, tag, tag, tag, tag, debris), 25);

describe.each([
  ['parse5', 'text/html', (html) => cheerio.load(html, { baseURI: URL, scriptingEnabled: false })],
  ['htmlparser2', 'text/html', (html) => slim.load(html, { baseURI: URL })],
  ['parse5', 'text/xml', (html) => slim.load(html, { baseURI: URL, xml: true })],
])('loadDom with %s on %s', (parser, mediaType, loadStock) => {
  const load = (html) => loadDom(html, parser, mediaType, URL);
  const expectSameAsStock = (html) => {
    expect(summary(load(html))).toBe(summary(loadStock(html)));
  };

  it('agrees with cheerio on generated pages', () => {
    fc.assert(fc.property(soup, expectSameAsStock), { seed: 1, numRuns: 1000 });
  });

  for (const folder of ['/usr/share/doc/python3.11/html', '/usr/share/doc/postgresql-doc-15/html']) {
    it.skipIf(!existsSync(folder))(`agrees with cheerio on a sample of ${folder}`, () => {
      const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
      const sample = pages.sort().filter((_name, index) => index % 150 === 0);
      expect(sample).not.toHaveLength(0);
      for (const name of sample) expectSameAsStock(readFileSync(join(folder, name), 'utf8'));
    });
  }

  it.each([
    ['text', ($) => $.text()],
    ['xml', ($) => $.xml()],
    ['a resolved link', ($) => $('p').find('a').first().prop('href')],
    ['extract', ($) => $.extract({ links: [{ selector: 'a', value: 'href' }] })],
    ['add', ($) => $('p').first().add('a').length],
    ['end', ($) => $('p').find('a').end().length],
    ['a context', ($) => [$('a', 'p').length, $('a', $('p')).length, $('a', '<i><a></a></i>').length]],
    ['a filter with a position', ($) => $('a').filter('p:last a').text()],
    ['a change', ($) => [$('a').wrap('<b>').append('<i x=1>').length, $('p').last().remove().length, $('b i').length]],
    ['an attribute named as a method of objects', ($) => $('[constructor]').length],
  ])('gives %s as cheerio does, with another page loaded since', (_name, read) => {
    const html = '<p><a href="b">1</a></p><p><a href="/c">2</a></p>';
    const $ = load(html);
    loadDom('<p><a href="z">other</a></p>', parser, mediaType, 'https://example.org/');
    expect(read($)).toEqual(read(loadStock(html)));
  });

  it('reads a page nested almost to the limit', () => {
    const $ = load(`${'<div>'.repeat(1022)}deep`);
    expect([$.text(), $('div').first().clone().find('div').length]).toEqual(['deep', 1021]);
    expect($.html()).toContain('<div>deep</div>');
  });

  it.each(['<div>', '<b>', '<svg>', '<template>', '<table><td>'])('refuses a million %s', (tags) => {
    expect(() => load(tags.repeat(1e6))).toThrow('nest more than 1024 deep');
  });
});

it.each([
  ['spaces in a frameset', '<frameset>a b</frameset>c d</html>e f'],
  ['spaces among the columns of a template', '<template><col>a b</template>'],
  ['the line break after <pre>', '<pre>\r\n\na b</pre>'],
  ['a frameset after spaces', '<p> \n<frameset>'],
  ['what is misplaced in a table', '<table> a b<tr>c<br>d<td> e f'],
  ['tags that overlap', '<b>a<p>b<br>c</b>d'],
])('treats %s as cheerio does', (_name, html) => {
  expect(summary(loadDom(html, 'parse5', 'text/html', URL))).toBe(summary(cheerio.load(html)));
});

const numbered = (length, write) => Array.from({ length }, (_, n) => write(n)).join('');

it.each([
  ['unclosed tags repeat', `<p>${numbered(500, (n) => `<b id=${n}>`)}${'<p>x'.repeat(1e5)}`],
  ['more than 1024 attributes', `<p${numbered(1e5, (n) => ` a${n}`)}>`],
  ['nest more than 1024 deep', '<table><td><object></table>'.repeat(1e5)],
])('refuses a page with the words "%s"', (words, html) => {
  expect(() => loadDom(html, 'parse5', 'text/html', URL)).toThrow(words);
});
