import { expect, it } from 'vitest';
import {
  BOTS,
  checkBots,
  diff,
  engineOutcome,
  explain,
  lint,
  MAX_ROBOTS_BYTES,
  parseForBots,
  parseRobots,
} from '../src/index.js';

it('explains a verdict', () => {
  const file =
    'User-agent: *\nDisallow: /\nAllow: /shop/\nDisallow: /*.php\nDisallow: /blog\nCrawl-delay: 2\nClean-param: sid';
  expect(explain(parseRobots(file), '/shop/a.php?sid=1&id=2', 'FooBot')).toStrictEqual({
    url: '/shop/a.php?sid=1&id=2',
    agent: 'FooBot',
    allowed: true,
    rule: { line: 3, type: 'allow', pattern: '/shop/' },
    group: { line: 1, agent: '*' },
    lost: [
      { line: 4, type: 'disallow', pattern: '/*.php' },
      { line: 2, type: 'disallow', pattern: '/' },
    ],
    pace: { crawlDelay: { line: 6, seconds: 2 }, requestRates: [], visitTimes: [] },
    cleanUrl: '/shop/a.php?id=2',
  });
});

it('names no losing line for robots.txt itself, where none competes', () => {
  expect(explain(parseRobots('User-agent: *\nDisallow: /'), '/robots.txt', 'a')).toMatchObject({
    allowed: true,
    lost: [],
  });
});

it.each([
  ['google', { status: 200, bytes: 10 }, 'rules', /follows the rules/],
  ['google', { status: 200, bytes: MAX_ROBOTS_BYTES + 1 }, 'rules', /first 500 KiB/],
  ['google', { status: 403 }, 'allow-all', /403/],
  ['google', { status: 429 }, 'disallow-all', /12 hours.*30 days/],
  ['google', {}, 'disallow-all', /network failure/],
  ['google', { status: 200, redirects: 5 }, 'rules', /follows the rules/],
  ['google', { status: 200, redirects: 6 }, 'allow-all', /more than 5 redirects/],
  ['yandex', { status: 503 }, 'allow-all', /503/],
  ['yandex', { status: 204 }, 'allow-all', /204/],
  ['yandex', { status: 200, bytes: MAX_ROBOTS_BYTES + 1 }, 'allow-all', /over 500 KiB/],
  ['rfc9309', { status: 429 }, 'allow-all', /429/],
  ['polite', { status: 500 }, 'disallow-all', /good copy/],
  ['bing', { status: 500 }, 'unknown', /not documented/],
])('%s on %j: %s', (engine, answer, effect, note) => {
  expect(engineOutcome(engine, answer)).toEqual({ effect, note: expect.stringMatching(note) });
});

const blocked = (file) => checkBots(file, '/a').flatMap(({ bot, verdict }) => (verdict.allowed ? [] : [bot.token]));

it.each(BOTS.map(({ token }) => token))('%s finds the group that names it', (token) => {
  expect(blocked(`User-agent: ${token}\nDisallow: /`)).toContain(token);
});

it.each([
  ['User-agent: Googlebot\nDisallow: /', ['Googlebot', 'Googlebot-Image', 'Googlebot-News', 'Applebot']],
  [
    'User-agent: Googlebot\nDissallow: /a\nUser-agent: Applebot\nAllow: /',
    ['Googlebot', 'Googlebot-Image', 'Googlebot-News'],
  ],
  ['User-agent: Yandex\nUser-agent: msnbot\nDisallow: /', ['bingbot', 'YandexBot']],
  ['User-agent: *\nDisallow: /', BOTS.map(({ token }) => token).filter((token) => token !== 'AdsBot-Google')],
])('reads %j as each bot does', (file, tokens) => {
  expect(blocked(file)).toEqual(tokens);
});

it('gives each bot its signals, from one parse for each engine', () => {
  const readings = parseForBots('User-agent: GPTBot\nContent-Signal: ai-train=no\nAllow: /');
  const gptBot = BOTS.find(({ token }) => token === 'GPTBot');
  const stated = readings.check('/').filter(({ signals }) => Object.keys(signals).length > 0);
  expect(stated).toMatchObject([{ bot: gptBot, signals: { aiTrain: false } }]);
  expect(readings.explain('/', gptBot)).toMatchObject({ agent: 'GPTBot', rule: { line: 3 } });
  expect(readings.robots('google')).toBe(readings.robots('google'));
});

it.each([
  [() => lint(undefined), /string or a Uint8Array/],
  [() => diff('', 7), /string or a Uint8Array/],
  [() => diff('', '', { engine: 'goggle' }), /No engine is named "goggle"/],
  [() => engineOutcome('google', { status: '200' }), /whole numbers/],
  [() => checkBots('', 'example.com'), /absolute URL or a path/],
])('names the cause of a wrong call (%#)', (call, message) => {
  expect(call).toThrow(message);
});
