import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diff, ENGINE_NAMES, parseRobots } from '../src/index.js';

const seed = 9309;
const all = (...lines) => ['User-agent: *', ...lines].join('\n');
const summary = ({ access }) => access.map(({ agents, change, url }) => `${agents} ${change} ${url}`);

// biome-ignore format: a table
it.each([
  ['a new rule', all(), all('Disallow: /cart'), ['* closes /cart']],
  ['a rule that another covers', all('Disallow: /a'), all('Disallow: /a', 'Disallow: /a/b'), []],
  ['another spelling', all('Disallow: /é'), all('Disallow: /%c3%a9*'), []],
  ['an anchor', all('Disallow: /*.pdf'), all('Disallow: /*.pdf$'), ['* opens /x.pdfx']],
  ['a change only where two wildcards meet', all('Disallow: /*.pdf$'), all('Disallow: /*.pdf$', 'Allow: /*/public/'), ['* opens /x/public/x.pdf']],
  ['a change only where their texts overlap', all('Disallow: /*ab', 'Allow: /*b*b'), all('Disallow: /*ab', 'Allow: /*b*b', 'Allow: /*bc'), ['* opens /xabc']],
  ['a crawler that gains a group', all('Disallow: /a'), all('Disallow: /a', 'User-agent: FooBot', 'Crawl-delay: 1'), ['FooBot opens /a']],
  ['a crawler that loses its group', all('Disallow: /a', 'User-agent: FooBot', 'Disallow:'), all('Disallow: /a'), ['FooBot closes /a']],
  ['a rule for robots.txt itself', all(), all('Disallow: /robots.txt$'), []],
])('sees %s for what it is', (_name, before, after, expected) => {
  expect(summary(diff(before, after))).toEqual(expected);
});

it('names the line behind a change', () => {
  expect(diff(all('', 'Disallow: /cart'), all())).toEqual({
    changed: true,
    complete: true,
    access: [
      { agents: ['*'], change: 'opens', edit: 'removed', type: 'disallow', pattern: '/cart', line: 3, url: '/cart' },
    ],
    pace: [],
    signals: [],
    cleanParams: [],
    sitemaps: { added: [], removed: [] },
  });
});

// biome-ignore format: a table
it.each([
  ['Crawl-delay: 1', 'Crawl-delay: 2', { pace: [{ agents: ['*'], before: { crawlDelay: { seconds: 1 } }, after: { crawlDelay: { seconds: 2 } } }] }],
  ['Request-rate: 1/1s', 'Request-rate: 60/1m', { changed: false }],
  ['Visit-time: 0100-0200', '', { changed: true, pace: [{ after: { visitTimes: [] } }] }],
  ['Sitemap: https://a.example/1', 'Sitemap: https://a.example/2', { changed: true, sitemaps: { added: ['https://a.example/2'], removed: ['https://a.example/1'] } }],
  ['Clean-param: a&b', 'Clean-param: b\nClean-param: a /\nClean-param: a /shop', { changed: false }],
  ['Clean-param: sid', 'Clean-param: sid /shop', { changed: true, cleanParams: [{ edit: 'removed', param: 'sid', line: 2, url: '/?sid=1' }] }],
  ['', 'Content-Signal: /blog ai-train=no', { changed: true, signals: [{ url: '/blog', before: {}, after: { aiTrain: false } }] }],
  ['Content-Signal: search=yes, ai-train=no', 'Content-Signal: ai-train=no,search=yes', { changed: false }],
])('compares %j with %j', (before, after, expected) => {
  expect(diff(all(before), all(after))).toMatchObject(expected);
});

it('sees a License line above the first group', () => {
  const { signals } = diff(all(), `License: https://a.example/l.xml\n${all()}`);
  expect(signals).toEqual([{ agents: ['*'], url: '/', before: {}, after: { licenses: ['https://a.example/l.xml'] } }]);
});

it('ignores what the engine ignores', () => {
  expect(diff(all(), all('Crawl-delay: 5', 'Clean-param: sid'), { engine: 'google' }).changed).toBe(false);
});

it('counts as a change what it cannot finish comparing', () => {
  const file = (tail) => all(...Array.from({ length: 9000 }, (_, i) => `Disallow: /*-${i}-${tail}`));
  expect(diff(file(''), file('*'))).toMatchObject({ changed: true, complete: false, access: [] });
  expect(diff(file(''), `# new\n${file('')}`)).toMatchObject({ changed: false, complete: true });
}, 30_000);

const NAMES = ['*', 'foo', 'googlebot', 'googlebot-image', 'adsbot-google', 'msnbot', 'yandex'];
const pattern = fc
  .tuple(
    fc.constantFrom(...'///*'),
    fc.string({ unit: fc.constantFrom(...'aab/**'), maxLength: 4 }),
    fc.constantFrom('', '', '$'),
  )
  .map((parts) => parts.join(''));
const rule = fc.tuple(fc.constantFrom('Allow', 'Disallow'), pattern).map((parts) => parts.join(': '));
const agentLine = fc.constantFrom(...NAMES).map((name) => `User-agent: ${name}`);
const line = fc.oneof({ arbitrary: rule, weight: 4 }, { arbitrary: agentLine, weight: 1 });
const engine = fc.constantFrom(...ENGINE_NAMES);

it('offers only URLs that change, and misses no change that brute force finds', () => {
  const urls = ['/'];
  for (const url of urls) if (url.length < 6) urls.push(...[...'ab/c'].map((next) => url + next));
  const edit = fc.tuple(fc.nat(8), fc.nat(1), fc.array(line, { maxLength: 2 }));
  const property = fc.property(fc.array(line, { maxLength: 8 }), edit, engine, (lines, [at, cut, added], engine) => {
    const files = [all(...lines), all(...lines.toSpliced(at, cut, ...added))];
    const [before, after] = files.map((file) => parseRobots(file, { engine }));
    const changeOf = (url, agent) => {
      const [was, is] = [before.check(url, agent).allowed, after.check(url, agent).allowed];
      return was !== is && (is ? 'opens' : 'closes');
    };
    const { access } = diff(...files, { engine });
    for (const { agents, url, change } of access) for (const agent of agents) expect(changeOf(url, agent)).toBe(change);
    for (const agent of [...NAMES, 'bingbot', 'yandexbot']) {
      const isNamed = files.some((file) => file.split('\n').includes(`User-agent: ${agent}`));
      const listed = access.filter(({ agents }) => !isNamed || agents.includes(agent)).map(({ change }) => change);
      const real = new Set(urls.map((url) => changeOf(url, agent)).filter(Boolean));
      expect(listed).toEqual(expect.arrayContaining([...real]));
    }
  });
  fc.assert(property, { seed, numRuns: 250 });
}, 30_000);

it('gives no diff for order, the case of field names, or comments', () => {
  const other = fc.constantFrom(
    'Crawl-delay: 1',
    'Crawl-delay: 2',
    'Content-Signal: search=no',
    'Content-Signal: /a search=yes',
    'Clean-param: a /b',
    'Sitemap: https://a.example/s',
  );
  const withShuffle = (items) => fc.tuple(fc.constant(items), fc.shuffledSubarray(items, { minLength: items.length }));
  const body = fc.tuple(rule, fc.array(fc.oneof(rule, other))).chain(([first, rest]) => withShuffle([first, ...rest]));
  const group = fc.tuple(fc.array(agentLine, { minLength: 1, maxLength: 3 }).chain(withShuffle), body);
  const property = fc.property(
    fc.array(group, { maxLength: 5 }).chain(withShuffle),
    engine,
    ([groups, shuffled], engine) => {
      const before = groups.flatMap(([agents, lines]) => [...agents[0], ...lines[0]]);
      const after = shuffled
        .flatMap(([agents, lines]) => [...agents[1], ...lines[1]])
        .map((text) => `${text.replace(/^[^:]+/, (key) => key.toUpperCase())} # why\n# Disallow: /`);
      expect(diff(before.join('\n'), after.join('\r\n'), { engine }).changed).toBe(false);
    },
  );
  fc.assert(property, { seed, numRuns: 500 });
});
