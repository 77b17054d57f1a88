import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ENGINE_NAMES, parseRobots } from '../src/index.js';

const seed = 9309;
const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });
const rule = (body) =>
  fc.record({
    type: fc.constantFrom('allow', 'disallow'),
    pattern: fc.tuple(body, fc.constantFrom('', '$')).map(([text, end]) => `/${text}${end}`),
  });

function naiveWinner(rules, path) {
  return rules
    .map((each, i) => ({ line: i + 2, ...each }))
    .filter(({ pattern }) => new RegExp(`^${pattern.replace(/\*+/g, '.*')}`).test(path))
    .sort((a, b) => b.pattern.length - a.pattern.length || a.type.localeCompare(b.type))[0];
}

it.each([
  ['short paths', fc.array(rule(textOf('ab/*', 5)), { maxLength: 20 }), textOf('ab/', 8), 3000],
  [
    'many wildcards and long paths',
    fc.array(rule(fc.tuple(textOf('ab', 12), textOf('ab', 12)).map(([a, b]) => `*${a}*${b}`)), {
      minLength: 600,
      maxLength: 700,
    }),
    textOf('abc', 900),
    40,
  ],
])('picks the same rule as a naive matcher: %s', (_name, rules, rest, numRuns) => {
  const property = fc.property(rules, rest, fc.constantFrom(...ENGINE_NAMES), (list, tail, engine) => {
    const file = ['User-agent: *', ...list.map(({ type, pattern }) => `${type}: ${pattern}`)].join('\n');
    expect(parseRobots(file, { engine }).check(`/${tail}`, 'a').rule).toEqual(naiveWinner(list, `/${tail}`));
  });
  fc.assert(property, { seed, numRuns });
});

it('finds a piece wherever it stands, behind a thousand rules that fail', () => {
  const robots = parseRobots(`User-agent: *\n${'Allow: /*zzzzzzzz\n'.repeat(1000)}Disallow: /*ab*ba`);
  for (let offset = 60; offset < 130; offset++) {
    expect(robots.check(`/${'a'.repeat(offset)}bba`, 'a').allowed).toBe(false);
    expect(robots.check(`/${'a'.repeat(offset)}ba`, 'a').allowed).toBe(true);
  }
});

it('gives plain, finite answers for any bytes', () => {
  const keys = [
    'User-agent: *',
    'User-agent:',
    'Disallow:',
    'Allow',
    'Crawl-delay:',
    'Request-rate: 1/',
    'Visit-time:',
    'Clean-param:',
  ];
  const word = fc.constantFrom(...keys.map((key) => `\n${key}`), ...'/*$%&-019 ').map((text) => Buffer.from(text));
  const file = fc.array(fc.oneof(word, word, fc.uint8Array({ maxLength: 4 })), { maxLength: 60, size: 'max' });
  const property = fc.property(
    file,
    fc.string({ unit: 'binary' }),
    fc.constantFrom(...ENGINE_NAMES),
    (parts, text, engine) => {
      const rules = parseRobots(Buffer.concat(parts), { engine }).forAgent(text);
      const answers = [
        rules.check(`/${text}`),
        rules.pace,
        rules.gapMs(0),
        rules.opensAt(0),
        rules.cleanUrl(`/?${text}`),
      ];
      expect(JSON.parse(JSON.stringify(answers))).toStrictEqual(answers);
    },
  );
  fc.assert(property, { seed, numRuns: 2000 });
});
