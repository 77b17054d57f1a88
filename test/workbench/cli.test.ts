import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseRows, start } from '../support/cli.js';
import { html, links, redirect, robots, scratch, serve, status, text } from '../support/site.js';

const SHOP = `User-agent: *
Disallow: /cart
Allow: /cart/help
Crawl-delay: 0.01
Content-Signal: ai-train=no

User-agent: GPTBot
Disallow: /

Clean-param: sid`;

function run(args, { input, files = {}, at = scratch() } = {}) {
  for (const [name, content] of Object.entries({ 'robots.txt': SHOP, ...files })) writeFileSync(at(name), content);
  return start(['robots', ...args.split(' ')], { input, cwd: at() }).done;
}
const json = async (args, options) => JSON.parse((await run(`${args} --json`, options)).stdout);

it.for([
  ['check robots.txt /cart --agent Googlebot --engine google --expect blocked', 0, 'line 2: Disallow: /cart'],
  ['check robots.txt /cart / --expect blocked', 1, '1 of 2 verdicts not blocked'],
  ['check robots.txt / --agent *', 0, 'allowed'],
  ['check robots.txt / --engine altavista', 2, '--engine must be one of'],
  ['check robots.txt / --agent Googlebot,GPTBot', 2, 'Repeat it'],
  ['check robots.txt index.html', 2, 'a path that starts with "/"'],
  ['check missing.txt /', 2, 'Nor is there a file'],
  ['check - --urls -', 2, 'Only one input'],
  ['check localhost:1 http://localhost:2/a', 2, 'each origin has its own'],
  ['check me:secret@localhost:1', 2, 'A password needs the scheme'],
  ['check robots.txt --urls http://me:secret@localhost:1/', 2, 'no file …@localhost'],
  ['lint', 2, 'Name a site or a file'],
  ['lint robots.txt --site', 2, 'Name the site'],
  ['bots robots.txt --kind ai-training --expect blocked', 1, 'Not blocked: ClaudeBot'],
  ['bots robots.txt /cart --expect blocked --kind search', 0, 'ai-train=no'],
  ['diff robots.txt robots.txt', 0, 'No change in meaning'],
  ['diff robots.txt -', 1, 'opens   /cart'],
  ['watch robots.txt', 2, 'robots.txt, line 1'],
  ['page robots.txt --out robots.txt', 2, 'overwrite'],
])('robots %s exits %i', async ([args, code, said]) => {
  const result = await run(args);
  expect(result.stdout + result.stderr).toContain(said);
  expect(result.code).toBe(code);
});

describe('check', () => {
  it('explains a verdict from standard input, for each agent and engine', async () => {
    const { results } = await json(
      'check - /cart/help?sid=1 --agent A --agent GPTBot --engine polite --engine google',
      {
        input: SHOP,
      },
    );
    expect(results.map(({ verdict }) => verdict)).toEqual(['allowed', 'allowed', 'blocked', 'blocked']);
    expect(results[0]).toMatchObject({
      group: { line: 1 },
      rule: { line: 3 },
      lost: [{ line: 2 }],
      pace: { crawlDelay: { seconds: 0.01 } },
      cleanUrl: '/cart/help',
    });
  });

  it.each([
    ['a list', '/short-url\n# note\n\nhttps://me:secret@a.test/cart#top\n'],
    ['an export', Buffer.from('\ufeffReport\r\nClicks\tPage\r\n3\t/short-url\r\n2\ta.test/cart\r\n', 'utf16le')],
  ])('reads URLs and paths from %s', async (_name, list) => {
    const { results } = await json('check robots.txt --urls list', { files: { list } });
    expect(results.map(({ url, verdict }) => `${url} ${verdict}`)).toEqual([
      '/short-url allowed',
      'https://a.test/cart blocked',
    ]);
  });

  it("shows a failing fetch, and each engine's verdict on it", async () => {
    const site = await serve({ '/robots.txt': redirect('/b', 301), '/b': status(503) });
    const { code, stdout } = await run(`check ${site.url}cart --agent Googlebot --agent YandexBot`);
    expect(stdout).toMatch(/robots.txt: 301.*\n.*\/b: 503\n.*12 hours/s);
    expect(stdout).toMatch(/^blocked .*cart .*Googlebot.*^allowed .*cart .*YandexBot/ms);
    expect([code, site.hits.length]).toEqual([1, 2]);
  });

  it('knows that Yandex drops an oversize file', async () => {
    const input = `${SHOP}\n${'# padding\n'.repeat(60_000)}`;
    const { results } = await json('check - /cart --agent YandexBot --agent Googlebot', { input });
    expect(results.map(({ verdict }) => verdict)).toEqual(['allowed', 'blocked']);
  });

  it('loads no library of the crawler for a file', () => {
    const at = scratch();
    const hooks = `export function resolve(name, context, next) {
      if (/^(zod|undici|tldts|cheerio|libsql|p-queue)/.test(name)) throw new Error(name);
      return next(name, context);
    }`;
    writeFileSync(at('hooks.mjs'), hooks);
    writeFileSync(at('guard.mjs'), `(await import('node:module')).register('./hooks.mjs', import.meta.url);`);
    const args = ['--import', at('guard.mjs'), 'dist/cli.js', 'robots', 'check', '-', '/cart'];
    expect(execFileSync(process.execPath, args, { input: SHOP, encoding: 'utf8' })).toMatch(/^blocked/);
  });
});

it('lint fails on an error, and on a warning only with --strict', async () => {
  const site = await serve({
    '/robots.txt': robots('User-agent: *', 'Disallow: /cart/'),
    '/': links('/Cart/1'),
  });
  expect(await run(`lint ${site.url}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('0 errors, 0 warnings'),
  });
  expect(site.paths).toEqual([]);
  const { code, stdout } = await run(`lint --site ${site.url} --delay 0`);
  expect([code, stdout]).toEqual([0, expect.stringContaining('robots.txt:2: warning case-mismatch')]);
  expect((await run(`lint ${site.url} --site --delay 0 --strict`)).code).toBe(1);
  expect((await run('lint -', { input: 'User-agent: *\nDisallow: cart/' })).code).toBe(1);
});

it("bots gathers a site's signals from every place", async () => {
  const site = await serve({
    '/robots.txt': text(SHOP),
    '/.well-known/tdmrep.json': text('[{"location":"/","tdm-reservation":1}]'),
    '/a': html('Hello', { 'content-signal': 'ai-input=no' }),
  });
  const { stdout } = await run(`bots ${site.url}a --delay 0`);
  expect(stdout).toMatch(/blocked +GPTBot.*Bytespider.*said not to obey/s);
  expect(stdout).toMatch(/robots.txt: ai-train=no.*tdmrep.json: tdm-reserved=yes.*header: ai-input=no/s);
});

it('bots reads meta tags whatever the case of the content type', async () => {
  const page = html('<meta name="tdm-reservation" content="1">', { 'content-type': 'TEXT/HTML' });
  const site = await serve({ '/a': page });
  expect((await run(`bots ${site.url}a --delay 0`)).stdout).toContain('meta: tdm-reserved=yes');
});

it('diff takes no failed fetch for a change of rules', async () => {
  const site = await serve({ '/robots.txt': status(500) });
  const report = await json(`diff ${site.url} robots.txt`);
  expect([report.ok, report.old.fetch.status, report.diff]).toEqual([false, 500, undefined]);
});

it('watch is silent until a change, and then shows it in the history', async () => {
  const [site, at] = [await serve({ '/robots.txt': text(SHOP) }), scratch()];
  expect(await run('watch - --quiet', { input: site.url, at })).toEqual({ code: 0, stdout: '', stderr: '' });
  site.routes['/robots.txt'] = text(SHOP.replace('/cart\n', '/\n'));
  expect(await run(`watch ${site.url} --quiet`, { at })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/CHANGED.*closes +\/ /s),
  });
  expect((await run(`watch ${site.url} --history`, { at })).stdout).toMatch(/first seen.*CHANGED.*closes/s);
  expect(parseRows((await run(`watch ${site.url} --days 1 --json`, { at })).stdout)).toHaveLength(2);
  expect(site.hits).toHaveLength(2);
});

it("prints no control character of a site's, and neither prints nor keeps a password", async () => {
  const file = 'User-agent: *\nDisallow: /\nDisallow: a\x1b[2J\u009b\u202e\nSitemap: http://a.test/\x1b[2J\u009b';
  const site = await serve({ '/robots.txt': (hit) => (hit.headers.authorization ? text(file) : status(401)) });
  const [url, at] = [site.url.replace('//', '//me:hunter2@'), scratch()];
  const commands = [`check ${url}a`, `lint ${url}`, `bots ${url}`, `diff - ${url}`, `watch ${url}`];
  const calls = [...commands.flatMap((each) => [each, `${each} --json`]), `page ${url}a --out page.html`];
  const results = await Promise.all(calls.map((args) => run(`${args} --delay 0`, { at })));
  for (const { stdout, stderr } of results) {
    expect(stdout, stderr).toContain('200');
    expect(stdout + stderr).not.toMatch(/hunter2|[^\P{Cc}\n]|\u202e/u);
  }
  const kept = readdirSync(at(), { recursive: true }).filter((name) => /\.(jsonl|html)$/.test(name));
  expect(kept).toHaveLength(2);
  for (const name of kept) expect(readFileSync(at(name), 'utf8')).not.toContain('hunter2');
});
