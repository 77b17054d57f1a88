import { expect, it } from 'vitest';
import { robotsDirectives } from '../src/html/directives.js';

const only = (rules) => ({ noindex: rules.includes('noindex'), nofollow: rules.includes('nofollow') });

it.each([
  ['robots', 'NOINDEX,NoFollow', 'noindex nofollow'],
  ['robots', 'noindex nofollow', 'noindex nofollow'],
  ['robots', 'none', 'noindex nofollow'],
  ['robots', 'all, index, follow', ''],
  ['robots', 'max-image-preview: none', ''],
  ['robots', 'noimageindex, nofollowing', ''],
  ['foobot', 'nofollow', 'nofollow'],
  ['otherbot', 'nofollow', ''],
  ['description', 'none', ''],
])('meta %s: %s', (name, content, rules) => {
  expect(robotsDirectives([{ name, content }], undefined, 'FooBot')).toEqual(only(rules));
});

it.each([
  ['noindex', 'noindex'],
  ['FOOBOT: noindex, nofollow', 'noindex nofollow'],
  ['otherbot: noindex, nofollow', ''],
  ['noindex, otherbot: nofollow', 'noindex'],
  ['otherbot: noindex, foobot: nofollow', 'nofollow'],
  [['otherbot: noindex', 'nofollow'], 'nofollow'],
  ['max-snippet: 20, nofollow', 'nofollow'],
  ['max-image-preview:none, max-video-preview:-1, noindex', 'noindex'],
  ['foobot: max-image-preview: none', ''],
  ['unavailable_after: Thu, 31 Jan 2030 12:00:00 GMT, nofollow', 'nofollow'],
  ['unavailable_after: Thursday, 31-Jan-30 12:00:00 GMT, nofollow', 'nofollow'],
  ['otherbot: unavailable_after: 2030-01-31, nofollow', ''],
])('X-Robots-Tag %j', (header, rules) => {
  expect(robotsDirectives([], header, 'FooBot')).toEqual(only(rules));
});

it('adds restrictions up, and lets nothing lift one', () => {
  const metas = [
    { name: 'robots', content: 'noindex' },
    { name: 'foobot', content: 'all' },
  ];
  expect(robotsDirectives(metas, 'nofollow', 'FooBot')).toEqual(only('noindex nofollow'));
});
