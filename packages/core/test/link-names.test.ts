import fc from 'fast-check';
import { expect, it } from 'vitest';
import { linkNamer } from '../src/url/recent-links.js';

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

it('gives one name to links only if they lead to one URL', () => {
  const leadsAlike = (link) => {
    const urls = new Map();
    for (const base of BASES) {
      const [name, url] = [linkNamer(base)(link), URL.parse(link, base)?.href];
      if (urls.has(name)) expect(url).toBe(urls.get(name));
      urls.set(name, url);
    }
  };
  fc.assert(fc.property(href, leadsAlike), { seed: 1, numRuns: 3000 });
});
