import { ENGINE_NAMES, parseRobots } from 'mannerly/robots';
import { expect, it } from 'vitest';

const signals = (lines, path = '/blog/a') => parseRobots(lines.join('\n')).signals(path, 'FooBot/1.0');
const [A, B] = ['https://example.com/a.xml', 'https://example.com/b.xml'];

it.each([
  [['Allow: /'], undefined],
  [['Content-Signal: search=yes, ai-input=no, ai-train=no'], { search: true, aiInput: false, aiTrain: false }],
  [['content signal: AI-Train = No; use=reference # why'], { aiTrain: false }],
  [['Content-Signal: ai-train=maybe, research=no'], undefined],
  [['Content-Signal: /shop/ search=no'], undefined],
  [['Content-Signal: ai-train=no, search=no', 'Content-Signal: /blog/ search=yes'], { aiTrain: false, search: true }],
  [['Content-Signal: search=yes', 'Content-Signal: search=no'], { search: false }],
  [['Content-Usage: train-ai=n, search=y, other=n'], { aiTrain: false, search: true }],
  [['Content-Usage: train-ai=n', 'Content-Usage: /*/a$ search=y'], { search: true }],
  [['Content-Usage: /blog train-ai=n', 'Content-Usage: /blog train-ai=y'], { aiTrain: false }],
  [['Content-Usage: train-ai=n, train-ai=y;note=1'], { aiTrain: true }],
  [['Content-Usage: train-ai="n", search=no'], undefined],
  [['Content-Usage: search=n, Train-AI=n'], undefined],
  [['Content-Usage: train-ai=y', 'Disallow: /blog'], undefined],
  [['Content-Signal: ai-train=no', 'Content-Usage: train-ai=y'], { aiTrain: false }],
  [[`License: ${A}`, `License: ${A}`, `License: ${B}`, 'License: MIT'], { licenses: [A, B] }],
])('a group with %j says %j', (lines, expected) => {
  expect(signals(['User-agent: *', ...lines])).toEqual(expected);
});

it.each([
  [['User-agent: *', 'Content-Signal: search=no', 'Allow: /', 'User-agent: FooBot', 'Allow: /'], undefined],
  [['User-agent: BarBot', 'Allow: /', 'Content-Signal: search=no', 'User-agent: *', 'Allow: /'], undefined],
  [['Content-Signal: search=no', `License: ${A}`, 'User-agent: *', 'Allow: /'], { licenses: [A] }],
  [[`License: ${A}`, 'User-agent: FooBot', `License: ${B}`], { licenses: [B] }],
  [[`License: ${A}`], { licenses: [A] }],
])('the file %j tells FooBot %j', (lines, expected) => {
  expect(signals(lines)).toEqual(expected);
});

it.each(ENGINE_NAMES)('a signal splits no group under %s', (engine) => {
  const robots = parseRobots('User-agent: a\nContent-Signal: search=no\nUser-agent: b\nDisallow: /x', { engine });
  expect(robots.check('/x', 'a').allowed).toBe(false);
  expect(robots.forAgent('b').statements('/')).toEqual([
    {
      scheme: 'content-signal',
      source: 'robots.txt',
      line: 2,
      text: 'Content-Signal: search=no',
      signals: { search: false },
    },
  ]);
});
