import { describe, expect, it } from 'vitest';
import { urlKey } from '../src/url/identity.js';
import { matcherFor } from '../src/url/pattern.js';
import { Scope } from '../src/url/scope.js';
import { isTrap } from '../src/url/trap.js';

const at = (path) => new URL(path, 'https://a.test');

describe('identity', () => {
  it.each([
    ['/%7e%c3%a9', '/~%C3%A9', true],
    ['/?utm_medium=x&id=1&fbclid=y', '/?id=1', true],
    ['/?', '/', true],
    ['/a%2Fb', '/a/b', false],
    ['/?a=1%26b=2', '/?a=1&b=2', false],
    ['/?not_utm_source=x', '/', false],
    ['/?a=1&b=2', '/?b=2&a=1', false],
  ])('%s and %s are one page: %s', (one, other, same) => {
    expect(urlKey(at(one).href) === urlKey(at(other).href)).toBe(same);
  });

  it('is short and distinct for long URLs', () => {
    const [one, other] = ['1', '2'].map((end) => urlKey(at('x'.repeat(9000) + end).href));
    expect(one).not.toBe(other);
    expect(one.length).toBeLessThan(2300);
  });
});

describe('traps', () => {
  it.each([
    ['/a/a/a', false],
    ['/a/a/a/a', true],
    [`/x${'/a/b'.repeat(3)}/a`, false],
    [`/x${'/a/b'.repeat(4)}/y`, true],
    ['/a/1/a/2/a/3/a/4', false],
    ['/?a=1&a=1&a=1', false],
    ['/?a=1&b&a=1&a=1&a=1', true],
    ['/?a=1&a=2&a=3&a=4', false],
  ])('%s: %s', (path, trap) => {
    expect(isTrap(at(path))).toBe(trap);
  });

  it('begin past 2,048 characters', () => {
    expect([2048, 2049].map((length) => isTrap(at('https://a.test/'.padEnd(length, 'x'))))).toEqual([false, true]);
  });
});

describe('patterns', () => {
  it.each([
    ['/blog/*', '/blog/a', true],
    ['/blog/*', '/en/blog/a', false],
    ['blog', '/en/blog/a', true],
    ['/*?page=', '/list?page=2', true],
    ['https://a.test/*/a', '/x/y/a', true],
    ['/a.b', '/axb', false],
    ['/café', '/café/menu', true],
    [/\d$/, '/a?page=2', true],
  ])('%s on %s: %s', (pattern, path, matches) => {
    expect(matcherFor(pattern)(at(path))).toBe(matches);
  });
});

describe('scope', () => {
  it.each([
    ['prefix', 'https://a.test/docs/', 'http://www.a.test/docs/x', true],
    ['prefix', 'https://a.test/docs/', 'https://a.test/docs', true],
    ['prefix', 'https://a.test/docs/', 'https://a.test/docs2/', false],
    ['prefix', 'https://a.test/~me/', 'https://a.test/%7Eme/x', true],
    ['prefix', 'https://a.test/café/', 'https://a.test/caf%c3%a9/x', true],
    ['host', 'https://www.a.test/docs/', 'https://a.test./', true],
    ['host', 'https://a.test/', 'https://a.test:8443/', false],
    ['host', 'https://a.test/', 'https://a.test.b.test/', false],
    ['domain', 'https://a.co.uk/', 'https://x.a.co.uk/', true],
    ['domain', 'https://a.co.uk/', 'https://b.co.uk/', false],
    ['domain', 'https://a.github.io/', 'https://b.github.io/', false],
    ['domain', 'http://127.0.0.1/', 'http://127.1.0.1/', false],
  ])('%s of %s holds %s: %s', (name, seed, url, holds) => {
    const scope = new Scope({ scope: name, include: [], exclude: [] });
    scope.addRoot(new URL(seed));
    expect(scope.refusal(new URL(url))).toBe(holds ? undefined : 'scope');
  });
});
