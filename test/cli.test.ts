import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { html, links, numbered, redirect, robots, scratch, serve, status, text } from './support/site.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const parseRows = (lines) => lines.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

function start(args, { input = '', cwd } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  child.stdin.end(input);
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      seen[name] += chunk;
    });
  }
  return { child, seen, done: once(child, 'close').then(([code]) => ({ code, ...seen })) };
}

const crawl = (args, options) => start(['crawl', '--delay', '0', ...args], options).done;

it('writes only rows to standard output, and the scope, gap and summary to standard error', async () => {
  const site = await serve({
    '/robots.txt': robots('User-agent: *', 'Disallow: /docs/secret'),
    '/docs/': links('gone', 'secret', '/blog'),
  });
  const { code, stdout, stderr } = await crawl([`127.0.0.1:${site.port}/docs/`, '--delay', '0.05']);

  expect(code).toBe(0);
  expect(parseRows(stdout)).toMatchObject([
    { url: `${site.url}docs/`, status: 200, title: 'Page' },
    { url: `${site.url}docs/gone`, status: 404 },
  ]);
  expect(site.gaps[0]).toBeGreaterThan(48);
  expect(stderr.split('\n')[0]).toMatch(/\/docs\/ \(--scope prefix\).* 0\.05 s .*\(--delay\)/);
  for (const line of ['Done: 2 pages', '1  answered 404', '1  skipped: disallowed', '1  skipped: outside the scope']) {
    expect(stderr).toContain(line);
  }
});

it('reads and writes the files that it is given', async () => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /'), '*': links('/closed') });
  const path = scratch();
  writeFileSync(path('seeds.csv'), `\uFEFFName;URL\r\nHome;${site.url}\r\n`);
  writeFileSync(path('mine.txt'), 'User-agent: *\nDisallow: /closed');
  const files = ['--seeds', 'seeds.csv', '--out', 'out', '--skipped', 'skipped', '--robots', `${site.origin}=mine.txt`];

  expect(await crawl(files, { cwd: path() })).toMatchObject({ code: 0, stdout: '' });
  expect(parseRows(readFileSync(path('out'), 'utf8'))).toMatchObject([{ url: site.url }]);
  expect(parseRows(readFileSync(path('skipped'), 'utf8'))).toMatchObject([{ reason: 'robots', rule: { line: 2 } }]);
});

it.each([
  ['', ['/', '/a', '/b', '/listed', '/map']],
  ['--no-sitemaps', ['/', '/a', '/b']],
  ['--no-sitemaps --sitemap ORIGIN/map', ['/', '/a', '/b', '/listed', '/map']],
  ['--no-sitemaps --exclude /a', ['/', '/b']],
  ['--no-sitemaps --include /a --include /x', ['/', '/a']],
  ['--no-sitemaps --robots-token Picky', ['/', '/b']],
  ['--no-sitemaps --user-agent Picky/2', ['/', '/b']],
  ['--max-depth 0', ['/']],
  ['--max-pages 2', ['/', '/a']],
])('crawl %s asks for %j', async (flags, paths) => {
  const site = await serve((origin) => ({
    '/robots.txt': robots('User-agent: Picky', 'Disallow: /a', `Sitemap: ${origin}/map`),
    '/map': text(`${origin}/listed`),
    '*': links('/a', '/b'),
  }));
  const { code } = await crawl([site.url, ...(flags.replace('ORIGIN', site.origin).match(/\S+/g) ?? [])]);
  expect([code, site.paths.sort()]).toEqual([0, paths]);
});

it.each([
  ['--timeout', '0.3', { ...html(''), afterMs: 2000 }],
  ['--max-redirects', '1', ({ nth }) => redirect(`/bad?${nth}`)],
  ['--max-body-bytes', '500', html('x'.repeat(1000))],
])('a failure at the limit of %s names that flag', async (flag, value, reply) => {
  const site = await serve({ '/': links('/bad'), '*': reply });
  const { code, stderr } = await crawl([site.url, '--retries', '0', flag, value]);
  expect(code).toBe(0);
  expect(stderr).toMatch(new RegExp(`failed: .*${flag} sets the limit`));
});

it('sends --header to every seed and --header-for to one host', async () => {
  const [a, b] = [await serve({ '/': html('') }), await serve({ '/': html('') })];
  const headers = ['-H', 'X-Team: a', '-H', 'x-team: b', '--header-for', '127.0.0.1=Authorization: Bearer t='];
  await crawl(['--seeds', '-', ...headers], { input: `${a.url}\n${b.at('localhost')}\n` });
  const sent = [a, b].map(({ pageHits: [{ headers }] }) => [headers['x-team'], headers.authorization]);
  expect(sent).toEqual([
    ['a, b', 'Bearer t='],
    ['a, b', undefined],
  ]);
});

it.each([
  ['no flag', () => [], []],
  ['--private-origin', (origin) => ['--private-origin', origin], ['/']],
  ['--allow-private', () => ['--allow-private'], ['/']],
])('a private origin that is no seed, with %s', async (_name, flags, paths) => {
  const other = await serve({ '/': html('') });
  const site = await serve({ '/': links(other.url) });
  await crawl([site.url, '--scope', 'all', ...flags(other.origin)]);
  expect(other.paths).toEqual(paths);
});

it.each([
  [['--max-page', '5'], 'Did you mean --max-pages?'],
  [['--max-pages', 'ten'], '--max-pages'],
  [['--max-pages', '0'], '--max-pages'],
  [['--delay', '-1'], '--delay'],
  [['--timeout', '0'], '--timeout'],
  [['--scope', 'site'], '--scope'],
  [['--engine', 'gogle'], '--engine'],
  [['--header', 'Bearer secret'], '--header'],
  [['--header', 'Host: secret'], '--header'],
  [['--header', 'Cookie: secret', 'localhost:1'], '--header-for'],
  [['--robots', 'localhost:1=missing.txt'], 'missing.txt'],
  [['--out', 'missing/out.jsonl'], 'missing/out.jsonl'],
  [['--out', 'same', '--skipped', './same'], 'named twice'],
  [['--seeds', 'missing.txt'], 'missing.txt'],
  [['--seeds', '-'], 'standard input, line 2: "nonsense"'],
  [['ftp://localhost/'], '"ftp://localhost/"'],
])('%j is refused before any request', async (args, message) => {
  const site = await serve();
  const { code, stdout, stderr } = await crawl([site.url, ...args], { cwd: scratch()(), input: '#\nnonsense' });
  expect([code, stdout, site.hits.length]).toEqual([2, '', 0]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/secret|`/);
});

it('exits 1 and says why when there is no page at all', async () => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /') });
  const { code, stderr } = await crawl([site.url]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/line 2: Disallow: \/.*--robots/);
});

it('exits 3 and says when to come back when URLs are deferred', async () => {
  const site = await serve({ '/': links('/a'), '/a': status(429, { 'retry-after': '60' }) });
  const { code, stderr } = await crawl([site.url, '--max-wait', '5']);
  expect(code).toBe(3);
  expect(stderr).toMatch(/--max-wait.*1 URL deferred.* after \d{4}-/s);
});

describe('Ctrl-C', () => {
  async function interrupted() {
    const site = await serve({ '/': () => {} });
    const run = start(['crawl', site.url, '--delay', '0']);
    await until(() => site.paths.length > 0);
    run.child.kill('SIGINT');
    await until(() => run.seen.stderr.includes('Ctrl-C again'));
    return { site, ...run };
  }

  it('once finishes the request in hand and starts no more', async () => {
    const { site, done } = await interrupted();
    const { headers, body } = links('/next');
    site.pageHits[0].response.writeHead(200, headers).end(body);
    const { code, stdout, stderr } = await done;
    expect([code, parseRows(stdout).length, site.paths]).toEqual([130, 1, ['/']]);
    expect(stderr).toContain('Stopped: 1 page');
  });

  it('twice does not wait for it', async () => {
    const { child, done } = await interrupted();
    const pressing = setInterval(() => child.kill('SIGINT'), 200);
    const { code, stdout } = await done.finally(() => clearInterval(pressing));
    expect([code, stdout]).toEqual([130, '']);
  });
});

it('ends quietly when its reader closes the pipe', async () => {
  const site = await serve({ '*': links(...numbered(200)) });
  const { child, done } = start(['crawl', site.url, '--delay', '0.05']);
  child.stdout.once('data', () => child.stdout.destroy());
  const { code, stderr } = await done;
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Crawling .*\n$/);
  expect(site.paths.length).toBeLessThan(200);
});

it("escapes a site's control characters on both streams", async () => {
  const nasty = '\x1b[2J\x9b2J\u202e\x07';
  const open = await serve({ '/': html(`<title>a${nasty}b</title>`) });
  const closed = await serve({ '/robots.txt': robots('User-agent: *', `Disallow: /*${nasty}`) });
  const [page, refusal] = [await crawl([open.url]), await crawl([closed.url + encodeURI(nasty)])];
  expect(parseRows(page.stdout)[0].title).toBe(`a${nasty}b`);
  expect(refusal.stderr).toContain('\\u001b[2J');
  expect((page.stdout + refusal.stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

it.each([
  [['--version'], 0, manifest.version],
  [['--help'], 0, 'mannerly crawl example.com'],
  [['crawl', '--help'], 0, 'Examples:'],
  [[], 2, 'Usage:'],
  [['crawl'], 2, 'Give a URL'],
  [['crwal'], 2, 'Did you mean crawl?'],
])('mannerly %j exits %i', async (args, expected, message) => {
  const { code, stdout, stderr } = await start(args).done;
  expect(code).toBe(expected);
  expect(code === 0 ? stdout : stderr).toContain(message);
});

it('has every flag in its manual', async () => {
  const manual = readFileSync(new URL('../docs/cli.md', import.meta.url), 'utf8');
  const { stdout } = await start(['crawl', '--help']).done;
  expect(stdout.match(/--[\w-]+/g).filter((flag) => !manual.includes(flag))).toEqual(['--help']);
});
