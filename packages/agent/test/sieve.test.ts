import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Sieve } from '../src/map/sieve.js';

it.each(['prefix', 'host'])('passes the same URLs in scope %s with a pattern that matches none', (scope) => {
  const root = new URL('https://site.example/docs/page');
  const start = fc.constantFrom('https://site.example/docs/', 'https://site.example/', 'https://site.example', '');
  const unit = fc.constantFrom(...'a/.?&=%~,+:@-#\\ \t\'"^|`é\u212a', '..', '%2e', '%2E', '../', 'docs/');
  const property = fc.property(start, fc.string({ unit, maxLength: 5 }), (head, rest) => {
    const [plain, patterned] = [[], ['no such page']].map((exclude) => {
      const sieve = new Sieve(root, { scope, include: [], exclude });
      return [sieve.sift([{ url: head + rest }], root.href), sieve.hasSeenAny];
    });
    expect(plain).toEqual(patterned);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
