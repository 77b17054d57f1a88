import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitParts } from '../src/content/split.js';

it('cuts at headings, but not at a comment in code, and gives their outline', () => {
  const parts = ['# One\n\n```\n# comment\n```\n\n', '## [Two](https://site.example/)\n\nMore text.\n'];
  const outline = [
    { level: 1, text: 'One', part: 1 },
    { level: 2, text: 'Two', part: 2 },
  ];
  expect(splitParts(parts.join(''), 60)).toEqual({ parts, outline });
});

it('gives one part for an empty page', () => {
  expect(splitParts('', 100).parts).toEqual(['']);
});

it('gives parts within the cap that join to the whole and split no character', () => {
  const unit = fc.constantFrom('\n', '\n\n', '\r\n', '# ', '```', '- ', ' ', 'word', '🌊', 'x'.repeat(50));
  const property = fc.property(fc.string({ unit, size: 'medium' }), fc.integer({ min: 2, max: 200 }), (whole, cap) => {
    const { parts, outline } = splitParts(whole, cap);
    expect(parts.join('')).toBe(whole);
    expect(parts.filter((part) => part.length > cap || !part.isWellFormed() || (whole && !part))).toEqual([]);
    for (const { part } of outline) expect(parts[part - 1]).toMatch(/^[ #]/m);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
