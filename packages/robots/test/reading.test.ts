import { describe, expect, it } from 'vitest';
import { ENGINE_NAMES, MAX_ROBOTS_BYTES, parseRobots, productToken } from '../src/index.js';

const BLOCK = 'User-agent: *\nDisallow: /private\n';
const latin1 = (text) => Buffer.from(text, 'latin1');

describe('polite reads a file as its author meant it', () => {
  it.each([
    ['a byte order mark', `\ufeff${BLOCK}`],
    ['two marks', `\ufeff\ufeff${BLOCK}`],
    ['a mark encoded twice', `ï»¿${BLOCK}`],
    ['UTF-16LE', Buffer.from(`\ufeff${BLOCK}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${BLOCK}`, 'utf16le').swap16()],
    ['UTF-16 without a mark', Buffer.from(BLOCK, 'utf16le')],
    ['CR line ends', BLOCK.replaceAll('\n', '\r')],
    ['CRLF line ends', BLOCK.replaceAll('\n', '\r\n')],
    ['no-break spaces', 'User-agent:\u00a0*\u00a0\n\u00a0Disallow:\u00a0/private\u00a0'],
    ['Latin-1 no-break spaces', latin1('User-agent:\xa0*\xa0\nDisallow:\xa0/private\xa0')],
    ['typos', 'User agent: *\nDissalow: /private'],
    ['no colons', 'User agent *\nDisallow /private'],
    ['full-width colons', 'User-agent：*\nDisallow：/private'],
    ['no slash', 'User-agent: *\nDisallow: private'],
    ['a whole URL', 'User-agent: *\nDisallow: https://example.com/private'],
    ['a name with digits', 'User-agent: MJ12bot/1.4\nDisallow: /private'],
    ['a list of names', 'User-agent: FooBot, MJ12bot\nDisallow: /private'],
    ['a whole User-Agent', 'User-agent: Mozilla/5.0 (compatible; MJ12bot/v1.4)\nDisallow: /private'],
  ])('%s', (_name, file) => {
    const robots = parseRobots(file);
    expect(robots.check('/private', 'MJ12bot')).toMatchObject({ allowed: false, rule: { line: 2 } });
    expect(robots.check('/public', 'MJ12bot').allowed).toBe(true);
  });

  it.each(['/caf%E9', '/café'])('a Latin-1 path blocks %s', (path) => {
    expect(parseRobots(latin1('User-agent: *\nDisallow: /caf\xe9')).check(path, 'a').allowed).toBe(false);
  });

  it.each(['Allow me to explain', '// Allow: /private', '# Allow: /private'])('%s is no rule', (line) => {
    const robots = parseRobots(`User-agent: a\n${line}\n${BLOCK}`);
    expect(robots.check('/private', 'a').allowed).toBe(false);
  });
});

it('counts lines under a mix of line ends', () => {
  const file = 'User-agent: *\r\r\nDisallow: /a\n\rDisallow: /b # c\r\nDisallow:/c\r';
  expect(['/a', '/b', '/c'].map((path) => parseRobots(file).check(path, 'a').rule.line)).toEqual([3, 5, 6]);
});

describe('the size limit', () => {
  const endingAtLimit = (kept, rest) => `${BLOCK.padEnd(MAX_ROBOTS_BYTES - kept.length - 1, '#')}\n${kept}${rest}`;

  it.each([
    ['drops a cut line', 'Allow: /private', '/one-page\n', false],
    ['drops a line that the caller may have cut', 'Allow: /private', '', false],
    ['keeps a line that ends at the limit', 'Allow: /private', '\n', true],
    ['ignores what follows', '', '\nAllow: /private\n', false],
  ])('%s', (_name, kept, rest, allowed) => {
    expect(parseRobots(endingAtLimit(kept, rest)).check('/private', 'a').allowed).toBe(allowed);
  });
});

it.each([
  ['FooBot', 'FooBot'],
  ['FooBot/1.0 (+https://example.com/bot)', 'FooBot'],
  ['archive.org_bot', 'archive.org_bot'],
  ['Mozilla/5.0 (compatible; FooBot/1.0)', 'FooBot'],
  ['Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.1; +https://example.com)', 'GPTBot'],
  ['Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; OAI-SearchBot/1.0', 'OAI-SearchBot'],
  [
    'Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X) Chrome/99.0 Mobile Safari/537.36 (compatible; Googlebot/2.1)',
    'Googlebot',
  ],
  ['Mozilla/5.0 (Macintosh) Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://example.com)', 'Applebot'],
  ['Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/130.0 FooBot', 'FooBot'],
  ['Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/130.0', 'Mozilla'],
])('the token of %s is %s', (userAgent, token) => {
  expect(productToken(userAgent)).toBe(token);
});

it('reports Sitemap and Host lines', () => {
  const file = 'Sitemap: https://a.test/ä.xml\nSitemap: /b.xml\nSitemap: /b.xml\nSitemap:\nHost: a.test\nHost: b.test';
  expect(parseRobots(file)).toMatchObject({ sitemaps: ['https://a.test/ä.xml', '/b.xml'], host: 'a.test' });
  expect(parseRobots(file, { engine: 'google' }).sitemaps).toEqual(['https://a.test/ä.xml']);
});

it.each([
  [() => parseRobots('', { engine: 'altavista' }), `"altavista". Use one of: ${ENGINE_NAMES.join(', ')}`],
  [() => parseRobots('', { engin: 'google' }), '"engin"'],
  [() => parseRobots('', 'google'), '{ engine:'],
  [() => parseRobots(undefined), 'string or a Uint8Array'],
  [() => parseRobots(new ArrayBuffer(1)), 'string or a Uint8Array'],
  [() => parseRobots('').check('example.com/a', 'a'), '"example.com/a"'],
  [() => parseRobots('').check('/a'), 'User-Agent'],
])('refuses %s', (call, message) => {
  expect(call).toThrow(message);
});
