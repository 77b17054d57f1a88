import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { privateCa } from './support/certificates.js';
import { crawl, parseRows, start, until } from './support/cli.js';
import { serveProxy } from './support/proxy.js';
import { html, links, numbered, redirect, robots, scratch, serve, status, text } from './support/site.js';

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
  ['--follow a:last-of-type', ['/', '/b']],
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
  [['--depth', '2'], 'Add --help'],
  [['--ignore-robots'], '--robots ORIGIN=FILE'],
  [['--out', '.'], 'That is a folder'],
  [['--max-pages', 'ten'], '--max-pages'],
  [['--max-pages', '0'], '--max-pages'],
  [['--delay', '-1'], '--delay'],
  [['--timeout', '0'], '--timeout'],
  [['--scope', 'site'], '--scope'],
  [['--engine', 'gogle'], '--engine'],
  [['--header', 'Bearer secret'], '--header'],
  [['--header', 'Host: secret'], '--header'],
  [['--header', 'Cookie: secret', 'localhost:1'], '--header-for'],
  [['--header', 'Cookie:', 'secret'], 'in quotes'],
  [['--heder=Cookie: secret'], "unknown option '--heder'"],
  [['--proxy', 'socks5://me:secret@localhost:1'], '--proxy'],
  [['--proxy', 'http://me:secret/@localhost:1'], '--proxy'],
  [['--sitemap', 'ftp://me:secret@localhost/'], 'ftp://…@localhost/'],
  [['--ca', 'missing.pem'], 'missing.pem'],
  [['--delay-for', '5'], '--delay-for'],
  [['--select', 'a[rel=next]'], 'a name and a selector'],
  [['--select', 'a=b', '--select', 'a=c'], '"a" twice'],
  [['--select', 'a=b['], 'no CSS selector'],
  [['--format', 'xml'], '--format'],
  [['--parser', 'regex'], '--parser'],
  [['--refresh'], '--refresh needs a --state'],
  [['--state', 'same', '--out', 'same'], 'named twice'],
  [['--state', 'missing/crawl.db'], 'missing/crawl.db'],
  [['--robots', 'localhost:1=missing.txt'], 'missing.txt'],
  [['--out', 'missing/out.jsonl'], 'missing/out.jsonl'],
  [['--out', 'missing/out.jsonl'], 'Make its folder first'],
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

it('keeps the gap of --delay-for, beside a header for the same host', async () => {
  const site = await serve({ '*': links('/a') });
  await crawl([site.url, '--delay-for', '127.0.0.1=0.3', '--header-for', '127.0.0.1=X-Team: a']);
  expect(site.gaps[0]).toBeGreaterThan(295);
  expect(site.pageHits[0].headers['x-team']).toBe('a');
});

it('goes through each --proxy, trusts --ca, and prints no password', async () => {
  const { ca, https } = privateCa();
  const site = await serve({ '/': links('/a'), '/a': ({ request }) => void request.destroy() }, https);
  const proxies = [await serveProxy(), await serveProxy()];
  const path = scratch();
  writeFileSync(path('ca.pem'), ca);
  const flags = [...proxies.flatMap((proxy) => ['--proxy', proxy.as('me:secret')]), '--ca', path('ca.pem')];
  const { code, stdout, stderr } = await crawl([site.url.replace('//', '//me:secret@'), ...flags, '--retries', '0']);

  expect([code, parseRows(stdout)[0].status]).toEqual([0, 200]);
  expect(proxies.map(({ hits }) => hits[0].login)).toEqual(['me:secret', 'me:secret']);
  expect(stdout + stderr).not.toContain('secret');
});

it('scrapes a table to standard output, and a second time from --cache', async () => {
  const site = await serve({ '/': html('<li><a href="/1">One</a><li><a href="/2">Two, too</a>') });
  const select = ['--each', 'li', '--select', 'name=a', '--select', 'link=a@href', '--parser', 'htmlparser2'];
  const args = [site.url, '--max-depth', '0', ...select, '--format', 'csv', '--cache', scratch()('cache')];
  const [first, second] = [await crawl(args), await crawl(args)];

  expect(first.stdout.trim().split(/\r?\n/)).toEqual([
    'url,name,link',
    `${site.url},One,${site.url}1`,
    `${site.url},"Two, too",${site.url}2`,
  ]);
  expect(first.stderr).toContain('scraped 2 items');
  expect([second.stdout, site.paths]).toEqual([first.stdout, ['/']]);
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
  expect(stderr).toMatch(/--max-wait.*1 URL deferred.* after \d{4}-.*--state/s);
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
    expect(stderr).toMatch(/Stopped: 1 page.*starts over.*--state/s);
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
  [['status'], 2, 'Name one state'],
  [['export', 'a.db', '--state', 'b.db'], 2, 'Name one state'],
  [['retry', 'missing.db'], 2, 'missing.db'],
  [['http://me:secret@localhost'], 2, "'…@localhost'"],
  [['crwal'], 2, 'Did you mean crawl?'],
  [['localhost:1'], 2, 'A command goes before the site'],
  [['robots', 'localhost:1'], 2, 'A command goes before the site'],
])('mannerly %j exits %i', async (args, expected, message) => {
  const { code, stdout, stderr } = await start(args).done;
  expect(code).toBe(expected);
  expect(code === 0 ? stdout : stderr).toContain(message);
});

it.each(['crawl', 'status', 'export', 'retry', 'read', 'map', 'mcp'])(
  'the manual has every flag of %s',
  async (command) => {
    const pages = ['cli', 'options', 'state'].map((page) => new URL(`../docs/${page}.md`, import.meta.url));
    const manual = pages.map((page) => readFileSync(page, 'utf8')).join('');
    const { stdout } = await start([command, '--help']).done;
    expect(stdout.match(/--[\w-]+/g).filter((flag) => !manual.includes(flag))).toEqual([]);
  },
);

it('points out a field that matched nothing, and a file whose name promises another format', async () => {
  const site = await serve({ '/': html('<h1>Rope</h1>') });
  const select = ['--select', 'name=h1', '--select', 'price=.prise'];
  const { stderr } = await crawl([site.url, ...select, '--out', scratch()('rows.json')]);

  expect(stderr.match(/--select \w+ matched nothing/g)).toEqual(['--select price matched nothing']);
  expect(stderr).toContain('rows.json will hold JSON Lines');
});
