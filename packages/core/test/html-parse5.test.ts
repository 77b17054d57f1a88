import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'parse5';
import { describe, expect, it } from 'vitest';
import { scanHtml } from '../src/html/scan.js';

const XHTML = 'http://www.w3.org/1999/xhtml';
const LINK_ATTRIBUTES = { a: 'href', area: 'href', frame: 'src', iframe: 'src' };
const trim = (text) => text.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '');

function* elementsOf(node) {
  for (const child of node.childNodes ?? []) {
    if (child.tagName === 'a' || child.namespaceURI === XHTML) yield child;
    yield* elementsOf(child);
  }
}

function expectSameAsParse5(html) {
  const elements = [...elementsOf(parse(html, { scriptingEnabled: false }))];
  const links = elements
    .flatMap(({ tagName, attrs }) => attrs.filter(({ name, prefix }) => !prefix && name === LINK_ATTRIBUTES[tagName]))
    .map(({ value }) => trim(value).split('#')[0])
    .filter(Boolean);
  const title = elements.find(({ tagName }) => tagName === 'title');

  const scan = scanHtml(Buffer.from(html), 'text/html; charset=utf-8');
  expect(scan.links).toEqual([...new Set(links)]);
  expect(scan.title).toBe(title && trim(title.childNodes[0]?.value ?? '').replace(/[\t\n\f\r ]+/g, ' '));
}

const joined = (part, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));
const oneOf = (list) => fc.constantFrom(...list.split('|'));

const value = joined(oneOf('a|b|/|à|日|\u00a0| |\r\n|\0|#|=|>|&amp;|&amp|&copy|&#35;|&#x80;|&notit;'), 4);
const link = fc
  .tuple(
    oneOf('<a href=|<A HREF = |<area/href=|<a href="1" href=|<a id=">" href=|<a title=">"href=|<a x href='),
    oneOf(`"|'|`),
    value,
  )
  .map(([start, quote, url]) => `${start}${quote}${url}${quote}>`);
const rawTextTag = oneOf('script|SCRIPT|style|title|textarea|xmp|noembed|noframes|iframe').chain((name) =>
  oneOf(`<${name}>|<${name} src=s />|</${name}>|</${name} a=">">|</${name}x>|<${name}`),
);
const debris = oneOf(
  `<|</|>|/>|"|'|=| |-|<!|<?|<!--|-->|--!>|<!-->|<![CDATA[|]]>|<!doctype html>|<p|<p a="|<p a='b' c>|<div>|</div>|` +
    '</a>|<br/>|<template>|</template>|<noscript>|</noscript>',
);

const { content } = fc.letrec((tie) => {
  const element = (names, child) =>
    fc.tuple(oneOf(names), joined(child, 3)).map(([tag, children]) => `<${tag}>${children}</${tag.split(' ')[0]}>`);
  const nested = (...choices) => fc.oneof({ maxDepth: 4, depthIdentifier: 'tree' }, ...choices);
  const leaf = fc.oneof(
    fc.nat(99).map((n) => `<a href="${n}"></a>`),
    fc.nat(99).map((n) => `<title>${n}</title>`),
    oneOf('<style><a href=s></a></style>|<svg/>|text'),
  );
  const cdata = fc.constant('<![CDATA[><a href=c></a>]]>');
  return {
    content: nested(leaf, element('div|template', tie('content')), element('svg', tie('svg')), tie('math')),
    svg: nested(leaf, cdata, element('g|script', tie('svg')), element('foreignObject|desc', tie('content'))),
    math: element('math', element('mi|annotation-xml encoding=text/html', tie('content'))),
  };
});

describe('scanHtml agrees with parse5', () => {
  it.each([
    ['tag soup', joined(fc.oneof(link, value, rawTextTag, debris, debris), 25)],
    ['SVG, MathML and templates', joined(content, 5)],
    [
      'unclosed SVG',
      fc.tuple(oneOf('<p>|</p>|<font size=1>|<font>|<g/>'), content).map((rest) => `<body><svg>${rest.join('')}`),
    ],
  ])('on generated %s', (_name, html) => {
    fc.assert(fc.property(html, expectSameAsParse5), { seed: 1, numRuns: 2000 });
  });

  for (const folder of ['/usr/share/doc/python3.11/html', '/usr/share/doc/postgresql-doc-15/html']) {
    it.skipIf(!existsSync(folder))(`on a sample of ${folder}`, () => {
      const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
      const sample = pages.sort().filter((_name, index) => index % 50 === 0);
      expect(sample).not.toHaveLength(0);
      for (const name of sample) expectSameAsParse5(readFileSync(join(folder, name), 'utf8'));
    });
  }
});
