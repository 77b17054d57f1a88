import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { crawl, parseRows, start } from '../support/cli.js';
import { links, robots, scratch, serve, status, text } from '../support/site.js';
import { article, longText, markdown } from './pages.js';

const run = (command, ...args) => start([command, '--delay', '0', ...args]).done;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

describe('read', () => {
  it('writes Markdown under front matter, with its tabs and without its escape codes', async () => {
    const site = await serve({ '/': markdown('# A "title": here\n\n```\n\tcode\x1b[2J\n```\n') });
    const { code, stdout } = await run('read', site.url);
    expect([code, stdout.includes('\x1b')]).toEqual([0, false]);
    expect(stdout).toContain(`---\nurl: "${site.url}"\ntitle: "A \\"title\\": here"\n---\n\n# A`);
    expect(stdout).toContain('\n\tcode');
  });

  it('writes a part as JSON, and names the next', async () => {
    const site = await serve({ '/': markdown(longText()) });
    const { stdout, stderr } = await run('read', site.url, '--json', '--max-chars', '700', '--part', '2');
    expect(JSON.parse(stdout)).toMatchObject({ part: 2, parts: 3, markdown: expect.stringContaining('Section 2') });
    expect(stderr).toContain('--part 3');
  });

  it.each([
    [{}, [], 1, '404'],
    [{ '/robots.txt': robots('User-agent: *', 'Disallow: /') }, [], 1, '--robots'],
    [{ '/robots.txt': status(429, { 'retry-after': '600' }) }, [], 3, '--max-wait'],
    [{ '/': text('x', { 'content-signal': 'search=no' }) }, ['--purpose', 'search'], 1, '--purpose'],
    [{}, ['--allowed-domain', 'docs.example'], 1, '--allowed-domain'],
    [{}, ['--part', '0'], 2, '--part'],
    [{}, ['--render', '--chromium', 'no-such-program'], 2, '--chromium'],
    [{}, ['--signing-agent', 'https://bot.example'], 2, '--signing-key'],
  ])('on %j with %j exits %i', async (routes, flags, code, words) => {
    const site = await serve(routes);
    expect(await run('read', site.url, ...flags)).toEqual({ code, stdout: '', stderr: expect.stringContaining(words) });
  });

  it('signs with a key from a file, and never shows a broken one', async () => {
    const [site, file] = [await serve({ '/': text('words') }), scratch()('key.json')];
    const key = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
    const signed = () => run('read', site.url, '--signing-key', file, '--signing-agent', 'https://bot.example');
    writeFileSync(file, `\ufeff${JSON.stringify(key)}\r\n`);
    expect((await signed()).code).toBe(0);
    expect(site.hits.map(({ headers }) => headers['signature-agent'])).toEqual(Array(2).fill('"https://bot.example"'));

    for (const broken of [key.d, JSON.stringify({ ...key, x: key.d })]) {
      writeFileSync(file, broken);
      const { code, stderr } = await signed();
      expect([code, stderr.includes('--signing-key'), stderr.includes(key.d.slice(0, 8))]).toEqual([2, true, false]);
    }
  });
});

it('map writes a URL a line, and says when there are more', async () => {
  const site = await serve({ '/': links('/a1', '/b', '/a2', '/a3') });
  const { code, stdout, stderr } = await run('map', site.url, '--include', '/a', '--limit', '2');
  expect([code, stdout]).toEqual([0, `${site.url}a1\n${site.url}a2\n`]);
  expect(stderr).toContain('raise --limit');
});

it('crawl --markdown adds it to the rows of good pages', async () => {
  const site = await serve({ '/': article('Home', '<p>A <a href="/lost">link</a>.</p>') });
  const rows = parseRows((await crawl([site.url, '--markdown'])).stdout);
  expect(rows.map((row) => [row.status, row.markdown?.split('\n')[0]])).toEqual([
    [200, '# Home'],
    [404, undefined],
  ]);
});

describe('crawl --out DIR/', () => {
  it('gives each URL a file of its own, inside the folder', async () => {
    const paths = [
      '/a',
      '/A',
      '/a/',
      '/a.html',
      '/a.md',
      '/a.md/b',
      '/a?x=1',
      '/..%2f..%2f..%2fup',
      '/%00/con/.hidden',
    ];
    const long = [`/${'é'.repeat(300)}`, `/${Array.from({ length: 300 }, (_, i) => `d${i}`).join('/')}`];
    const site = await serve({ '/': links(...paths, ...long), '*': article('Page') });
    const path = scratch();
    expect((await crawl([site.url, '--out', path('deep/corpus/')])).code).toBe(0);
    const files = filesIn(path());
    const names = files.map((file) => relative(path('deep/corpus'), file).toLowerCase());
    expect(new Set(names).size).toBe(site.paths.length);
    expect(site.paths).toHaveLength(12);
    for (const name of names) expect(name).toMatch(/^127\.0\.0\.1_\d+\/(?:[^./][^/]*\/)*[^./][^/]*-[\da-f]{12}\.md$/);
    expect(files.map((file) => readFileSync(file, 'utf8'))).toContain(
      `---\nurl: "${site.url}a.md/b"\ntitle: "Page"\nlang: "en"\n---\n\n# Page\n\nAll about Page.\n`,
    );
  });

  it('follows a state through a refresh, and touches only what changed', async () => {
    const names = ['same', 'changed', 'deleted', 'unlinked', 'failing'];
    const site = await serve({ '/': links(...names), '*': ({ path }) => article(path) });
    const path = scratch();
    const args = [site.url, '--state', path('site.db'), '--out', path('corpus/'), '--retries', '0'];
    const fileOf = (name) => filesIn(path('corpus')).find((file) => file.includes(`/${name}-`));
    await crawl(args);
    rmSync(path('corpus'), { recursive: true });
    await crawl(args);
    expect([filesIn(path('corpus')).length, site.paths.length]).toEqual([6, 6]);

    const { mtimeMs } = statSync(fileOf('same'));
    Object.assign(site.routes, {
      '/': links('same', 'changed', 'deleted', 'failing'),
      '/changed': article('News'),
      '/deleted': status(404),
      '/failing': status(500),
    });
    expect((await crawl([...args, '--refresh'])).code).toBe(0);
    expect(names.filter(fileOf)).toEqual(['same', 'changed', 'failing']);
    expect(statSync(fileOf('same')).mtimeMs).toBe(mtimeMs);
    expect(readFileSync(fileOf('changed'), 'utf8')).toContain('# News');
  });

  it('removes the file of a page that the site has since reserved', async () => {
    const site = await serve({ '/': links('a'), '/a': article('A') });
    const path = scratch();
    const args = [site.url, '--state', path('site.db'), '--out', path('corpus/'), '--purpose', 'ai-input', '--refresh'];
    await crawl(args);
    expect(filesIn(path('corpus'))).toHaveLength(2);
    site.routes['/a'] = article('A', '', { 'content-signal': 'ai-input=no' });
    expect((await crawl(args)).stderr).toContain('reserved');
    expect(filesIn(path('corpus'))).toHaveLength(1);
  });

  it('fills the folder when a refresh adds it to a plain crawl', async () => {
    const page = article('A', '<p>Words.</p>', { etag: '"1"' });
    const site = await serve({ '/': ({ headers }) => (headers['if-none-match'] ? status(304) : page) });
    const path = scratch();
    await crawl([site.url, '--state', path('site.db')]);
    await crawl([site.url, '--state', path('site.db'), '--refresh', '--out', path('corpus/')]);
    expect(filesIn(path('corpus'))).toHaveLength(1);
  });

  it.each([[['--select', 'a=b']], [['--format', 'csv']], [[]]])('refuses %j, or a file in its way', async (flags) => {
    const [site, path] = [await serve(), scratch()];
    if (flags.length === 0) writeFileSync(path('corpus'), '');
    const { code } = await crawl([site.url, '--out', path('corpus/'), ...flags]);
    expect([code, site.hits]).toEqual([2, []]);
  });
});
