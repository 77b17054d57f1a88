import { expect, it } from 'vitest';
import { parseRobots } from '../src/index.js';

it.each([
  // pattern, URL, and whether it matches for polite, rfc9309 and google
  ['/a', 'https://example.com/ab#c', true, true, true],
  ['/a', '/A', false, false, false],
  ['/?q', 'https://example.com?q', true, true, true],
  ['/a', new URL('https://example.com/a'), true, true, true],
  ['/a', '/b/../a', true, true, true],
  ['/a', 'https://example.com/b/../a', true, true, true],
  ['/a', 'http://b/a', true, true, true],
  ['/*sort=', '/a?b=1&sort=2', true, true, true],
  ['/*.php$', '/a.php.php', true, true, true],
  ['/*.php$', '/a.php?b', false, false, false],
  ['/a$b', '/a$b', true, true, true],
  ['/voilà', '/voil%C3%A0', true, true, true],
  ['/voil%c3%a0', '/voilà', true, true, true],
  ['/voilà', '/voil%c3%a0', true, true, false],
  ['/%62', '/b', true, true, false],
  ['/a b', '/a%20b', true, true, false],
  ['/a%2A', '/a*', true, true, false],
  ['/a%2A', '/ab', false, false, false],
  ['/Special%3ASearch', '/Special:Search', true, false, false],
  ['/a%2Fb', '/a/b', false, false, false],
  ['/*%3F', '/a?b', false, false, false],
  ['/', '/robots.txt', false, false, false],
  ['', '/', false, false, false],
])('Disallow: %s against %s', (pattern, url, ...blocked) => {
  const blocks = (engine) => !parseRobots(`User-agent: *\nDisallow: ${pattern}`, { engine }).check(url, 'a').allowed;
  expect(['polite', 'rfc9309', 'google'].map(blocks)).toEqual(blocked);
});

it('judges a URL of millions of segments', () => {
  const url = `https://example.com${'/a'.repeat(5_000_000)}`;
  expect(parseRobots('User-agent: *\nDisallow: /a').check(url, 'a').allowed).toBe(false);
});

it('merges the groups of a name, and says which line and group decided', () => {
  const robots = parseRobots(
    'User-agent: Foo\nDisallow: /a\nUser-agent: *\nDisallow: /\nUser-agent: foo/2\nAllow: /aé',
  );
  expect(robots.check('/aé', 'FOO/1.0')).toStrictEqual({
    allowed: true,
    rule: { line: 6, type: 'allow', pattern: '/aé' },
    group: { line: 5, agent: 'foo/2' },
  });
  expect(robots.check('/b', 'Foo')).toStrictEqual({ allowed: true, group: { line: 1, agent: 'Foo' } });
  expect(parseRobots('Disallow: /').check('/', 'Foo')).toStrictEqual({ allowed: true });
});

it.each([
  ['google', 'Googlebot-Image', 'Googlebot'],
  ['google', 'Storebot-Google', '*'],
  ['google', 'AdsBot-Google', undefined],
  ['google', 'FooBot', '*'],
  ['google', 'MJ12bot', '*'],
  ['google', 'MJ', 'MJ12bot'],
  ['polite', 'MJ', '*'],
  ['polite', 'Googlebot-Image', '*'],
  ['bing', 'bingbot', 'msnbot'],
  ['bing', 'FooBot', '*'],
  ['yandex', 'YandexImages', 'Yandex'],
  ['yandex', 'YandexMetrika', undefined],
  ['yandex', 'FooBot', '*'],
])('under %s, %s follows the group %s', (engine, agent, group) => {
  const file = ['*', 'Googlebot', 'msnbot', 'Yandex', 'MJ12bot'].map((name) => `User-agent: ${name}\nDisallow: /\n`);
  expect(parseRobots(file.join(''), { engine }).check('/', agent).group?.agent).toBe(group);
});

it.each([
  ['a key by its prefix', 'Disallowed: /a/', false, true],
  ['two words without a colon', 'Disallow /a/', false, true],
  ['no more than two', 'Disallow /a/ b', true, true],
  ['index.html as its folder', 'Disallow: /\nAllow: /a/index.html', true, false],
  ['the start of a long line', `Disallow: /a/${'*'.repeat(17_000)}b`, false, true],
])('google reads %s', (_name, lines, ...allowed) => {
  const allows = (engine) => parseRobots(`User-agent: *\n${lines}`, { engine }).check('/a/', 'a').allowed;
  expect(['google', 'rfc9309'].map(allows)).toEqual(allowed);
});

it.each([
  ['https://a.test/shop/a.php?sid=7&id=%7e+2#top', 'https://a.test/shop/a.php?id=%7e+2#top'],
  ['/shop/a.php?sid=7&from&ref=1', '/shop/a.php'],
  ['/blog?sid=7&ref=1', '/blog?sid=7'],
  ['/shop/a.php?SID=7&xsid=1', '/shop/a.php?SID=7&xsid=1'],
  ['/shop/a.php#?sid=7', '/shop/a.php#?sid=7'],
])('Clean-param turns %s into %s', (url, clean) => {
  const file = 'Clean-param: sid&from /shop/*.php\nUser-agent: other\nClean-param: ref';
  expect(parseRobots(file).forAgent('a').cleanUrl(url)).toBe(clean);
  expect(parseRobots(file, { engine: 'yandex' }).cleanUrl(url)).toBe(clean);
  expect(parseRobots(file, { engine: 'google' }).cleanUrl(url)).toBe(url);
});
