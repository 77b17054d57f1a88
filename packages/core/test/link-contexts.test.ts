import fc from 'fast-check';
import { expect, it } from 'vitest';
import { linkContexts } from '../src/url/recent-links.js';

const piece = fc.constantFrom(
  'a',
  'b',
  '/',
  '//',
  '.',
  '..',
  '?',
  '\\',
  ' ',
  ':',
  'http:',
  'https:',
  'http://',
  '%2e',
  '\t',
);
const href = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
const BASES = [
  'http://a/',
  'https://a/',
  'http://b/',
  'http://a/x',
  'http://a/y',
  'http://a/x/',
  'http://a/x?q/r',
  'http://a/y?q/r',
];

it('gives a link the same context on two pages only if it leads to the same URL', () => {
  const leadsAlike = (link) => {
    const urls = new Map();
    for (const base of BASES) {
      const [context, url] = [linkContexts(base)(link), URL.parse(link, base)?.href];
      if (urls.has(context)) expect(url).toBe(urls.get(context));
      urls.set(context, url);
    }
  };
  fc.assert(fc.property(href, leadsAlike), { seed: 1, numRuns: 3000 });
});
