import fc from 'fast-check';
import { expect, it } from 'vitest';
import { robotsDirectives } from '../src/html/directives.js';
import { scanHtml } from '../src/html/scan.js';
import { spelledKey, urlKey } from '../src/url/identity.js';
import { matcherFor } from '../src/url/pattern.js';
import { Scope } from '../src/url/scope.js';

const settings = { seed: 3986, numRuns: 500 };
const ORIGIN = 'https://example.com';
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12, size: 'max' });
const href = textOf(...'/?&=aZ~é ', '%2f', '%7e', '%41', '%25', '..', 'utm_id=1').map(
  (path) => new URL(`${ORIGIN}/${path}`).href,
);

it('gives one key to a URL whatever the case of its escapes, and with a tracking parameter added', () => {
  const property = fc.property(href, (url) => {
    const respelled = url.replace(/%../g, (sequence) => sequence.toLowerCase()).replaceAll('~', '%7E');
    expect(spelledKey(respelled)).toBe(spelledKey(url));
    expect(urlKey(`${respelled}${url.includes('?') ? '&' : '?'}gclid=1`)).toBe(urlKey(url));
  });
  fc.assert(property, settings);
});

it('keeps the keys of different URLs apart, however long', () => {
  const property = fc.property(href, fc.nat(3000), (url, length) => {
    const [one, other] = ['1', '2'].map((end) => urlKey(`${url}&${'x'.repeat(length)}${end}`));
    expect(one).not.toBe(other);
    expect(one.length).toBeLessThanOrEqual(2200);
  });
  fc.assert(property, settings);
});

it('has a seed in its own scope, and no URL of another site', () => {
  const property = fc.property(href, fc.constantFrom('prefix', 'host', 'domain'), (url, name) => {
    const scope = new Scope({ scope: name, include: [], exclude: [] });
    scope.addRoot(new URL(url));
    expect(scope.refusal(new URL(url))).toBeUndefined();
    expect(scope.refusal(new URL(url.replace('.com', '.com.example.org')))).toBe('scope');
  });
  fc.assert(property, settings);
});

it('matches a glob as a regular expression would', () => {
  const property = fc.property(textOf(...'ab/**'), textOf(...'ab/'), (glob, path) => {
    const expected = new RegExp(`^/${glob.replace(/\*+/g, '.*')}`).test(`/${path}`);
    expect(matcherFor(`/${glob}`)(new URL(`${ORIGIN}/${path}`))).toBe(expected);
  });
  fc.assert(property, settings);
});

it('obeys a nofollow that starts X-Robots-Tag, whatever follows it', () => {
  const rest = textOf(...' ,;:*é', 'otherbot', 'follow', 'all', 'unavailable_after', '31 Jan 2030 12:00');
  const property = fc.property(rest, (text) => {
    expect(robotsDirectives([], `nofollow, ${text}`, 'FooBot').nofollow).toBe(true);
  });
  fc.assert(property, settings);
});

it('finds the first link before any bytes, and gives each link once with no fragment', () => {
  const markup = '<a href=|<meta http-equiv=refresh content=|<svg>|<script>|<!--|-->|</|&#|"|>|#|0;| '.split('|');
  const word = fc.constantFrom(...markup).map((text) => Buffer.from(text));
  const property = fc.property(fc.array(fc.oneof(word, word, fc.uint8Array()), { size: 'medium' }), (parts) => {
    const { links } = scanHtml(Buffer.concat([Buffer.from('<a href="first">'), ...parts]), 'text/html');
    expect(links[0]).toBe('first');
    expect(links).toEqual([...new Set(links)].filter((link) => link && !link.includes('#')));
  });
  fc.assert(property, settings);
});
