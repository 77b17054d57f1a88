import { describe, expect, it } from 'vitest';
import { scanHtml } from '../src/html/scan.js';

const scan = (html) => scanHtml(Buffer.from(html), 'text/html');

describe('scanHtml', () => {
  it('reports what the head says', () => {
    expect(
      scan(`<html lang=fr><base target=x><base href=" /a/ "><base href=/b/><title> Thé &amp;\n café </title>
        <link rel=stylesheet href=s.css><link rel="alternate Canonical" href="/c?a&amp;b"><link rel=canonical href=/d>
        <meta charset=utf-8><meta NAME=Robots content="NoIndex"><title>Second</title>`),
    ).toEqual({
      links: [],
      base: '/a/',
      title: 'Thé & café',
      canonical: '/c?a&b',
      lang: 'fr',
      metas: [{ name: 'robots', content: 'NoIndex' }],
    });
  });

  it.each([
    ['<a href=b><area href=a><iframe src=c></iframe><a href=b#x>', ['b', 'a', 'c']],
    ['<frameset><frame src=a></frameset>', ['a']],
    ['<a href=""><a href="#top"><a name=x><img src=i><link href=l>', []],
    ['<a href="?a&amp;b&copy=1&#38;c#d">', ['?a&b&copy=1&c']],
    ['<a href=voilà>', ['voilà']],
    ['<a title=">" href=a href=b>', ['a']],
    ['<noscript><a href=a></noscript><template><a href=b></template>', ['a']],
    ['<script><!--<script></script><a href=a>--></script><a href=b>', ['b']],
    ['<div><svg><path></div><style><a href=a></style>', []],
    ['<a href=a><a href="b', ['a']],
    ['<meta http-equiv=Refresh content="0; URL=/a?b;c#d">', ['/a?b;c']],
    [`<meta http-equiv=refresh content="1.5,url = '/a b' c">`, ['/a b']],
    ['<meta http-equiv=refresh content="0;/a">', ['/a']],
    ['<meta http-equiv=refresh content="30"><meta http-equiv=refresh content="url=/a">', []],
  ])('finds the links of %s', (html, links) => {
    expect(scan(html).links).toEqual(links);
  });

  it.each([
    ['windows-1252', Buffer.from('<meta charset=latin1><title>\x80\xe9</title><a href=\xe9>', 'latin1')],
    ['UTF-16', Buffer.from('\uFEFF<title>€é</title><a href=é>', 'utf16le')],
  ])('reads %s', (_name, bytes) => {
    expect(scanHtml(bytes, 'text/html')).toMatchObject({ title: '€é', links: ['é'] });
  });

  // At these sizes a quadratic scan would not finish, and a recursive one would overflow.
  it.each([
    ['', '<', ''],
    ['', '<div>', ''],
    ['', '<a href=x>', ''],
    ['<p', ' a="b"', '>'],
    ['<p', ' ', '=>'],
    ['<p title="', '<p a ', '">'],
    ['<!--', '--', '>'],
    ['<script>', '<!--', '</script>'],
    ['<svg>', '<g></x>', '</svg>'],
    ['<meta http-equiv=refresh content="0', ' ', 'x">'],
  ])('gets past %j and a run of %j', (before, piece, after) => {
    expect(scan(`${before}${piece.repeat(300_000)}${after}<a href=end>`).links.at(-1)).toBe('end');
  });
});
