import { expect, it } from 'vitest';
import { parseRobots } from '../src/index.js';

const rulesOf = (lines, engine) => parseRobots(`User-agent: *\n${lines}`, { engine }).forAgent('a');
const at = (time, day = '01') => Date.parse(`2030-01-${day}T${time}Z`);

it.each([
  ['Crawl-delay: 2.007', 2007],
  ['Crawl-delay: .5', 500],
  ['Crawl-delay: 2,5', 2500],
  ['Crawl-delay: 10s', 10_000],
  ['Crawl-delay: 250ms', 250],
  ['Crawl-delay: 2 minutes', 120_000],
  ['Crawl-delay: [5]', 5000],
  ['Crawl delay 5', 5000],
  ['Crawl-delay: -5', 0],
  ['Crawl-delay: soon', 0],
  ['Crawl-delay: 1e999', 1e12],
  ['Crawl-delay: 1\nCrawl-delay: 3\nCrawl-delay: 2', 3000],
  ['Request-rate: 30/5m', 10_000],
  ['Request-rate: 6/m', 10_000],
  ['Request-rate: 0/5', 0],
  ['Request-rate: 1/5\nCrawl-delay: 2', 5000],
  ['Request-rate: 1/5\nRequest-rate: 1/2 1100-1300', 2000],
  ['Request-rate: 1/5\nRequest-rate: 1/9s 2300-0100', 5000],
])('%j asks for %i ms at noon', (lines, gapMs) => {
  expect(rulesOf(lines).gapMs(at('12:00'))).toBe(gapMs);
});

it.each([
  ['0100-0530', at('01:00'), at('01:00')],
  ['0100-0530', at('00:10'), at('01:00')],
  ['01:00 - 05:30 UTC', at('05:30'), at('01:00', '02')],
  ['2200-0200', at('01:00'), at('01:00')],
  ['2200 0200', at('12:00'), at('22:00')],
  ['0100-2359', at('23:59:30'), at('23:59:30')],
  ['0100-0200\nVisit-time: 1400-1500', at('12:00'), at('14:00')],
  ['2500-2600', at('12:00'), at('12:00')],
])('Visit-time: %j (case %#)', (window, now, opensAt) => {
  expect(rulesOf(`Visit-time: ${window}`).opensAt(now)).toBe(opensAt);
});

it('binds a delay to the names just above it, though their rules are merged', () => {
  const robots = parseRobots(
    'User-agent: a\nCrawl-delay: 1\nUser-agent: b\nUser-agent: c\nCrawl-delay: 9\nUser-agent: d\nDisallow: /',
  );
  expect(['a', 'b', 'c', 'd'].map((agent) => robots.forAgent(agent).gapMs(0))).toEqual([1000, 9000, 9000, 0]);
  expect(robots.check('/', 'a').allowed).toBe(false);
});

const crawlDelay = { line: 2, seconds: 2 };
const none = { requestRates: [], visitTimes: [] };
const all = {
  crawlDelay,
  requestRates: [{ line: 3, requests: 1, seconds: 5 }],
  visitTimes: [{ line: 4, start: 60, end: 120 }],
};

it.each(
  Object.entries({
    polite: all,
    seznam: all,
    bing: { ...none, crawlDelay },
    rfc9309: none,
    google: none,
    yandex: none,
  }),
)('%s reports only the pace it honours', (engine, pace) => {
  expect(rulesOf('Crawl-delay: 2\nRequest-rate: 1/5\nVisit-time: 0100-0200', engine).pace).toStrictEqual(pace);
});
