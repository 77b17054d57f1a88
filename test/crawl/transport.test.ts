import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:https';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { collect } from '../support/collect.js';
import { html, links, numbered, redirect, scratch, serve } from '../support/site.js';

const page = '<title>Café €</title>';
const coded = (coding, body) => html(body, { 'content-encoding': coding });
const typed = (type, body) => html(body, { 'content-type': type });
const raw =
  (bytes) =>
  ({ request }) =>
    void request.socket.end(bytes);

/** A body that goes on for as long as it is read. */
const endless =
  (type) =>
  ({ response }) => {
    const more = () => response.write(Buffer.alloc(65_536, ' '));
    response.writeHead(200, { 'content-type': type }).on('drain', more);
    more();
  };

/** As the gzip command writes it: with the file's name in the header. */
function namedGzip(body) {
  const plain = gzipSync(body);
  return Buffer.concat([plain.subarray(0, 10).fill(8, 3, 4), Buffer.from('index.html\0'), plain.subarray(10)]);
}

describe('a body', () => {
  it.each([
    ['gzip', coded('gzip', gzipSync(page))],
    ['gzip with stray bytes', coded('GZIP', Buffer.concat([gzipSync(page), Buffer.from('\n<!-- cached -->')]))],
    [
      'gzip with a name and stray bytes',
      coded('gzip', Buffer.concat([namedGzip(page), Buffer.from('\n<!-- cached -->')])),
    ],
    ['deflate', coded('deflate', deflateSync(page))],
    ['raw deflate', coded('deflate', deflateRawSync(page))],
    ['brotli', coded('br', brotliCompressSync(page))],
    ['two codings', coded('gzip, br', brotliCompressSync(gzipSync(page)))],
    ['identity', coded('identity', page)],
    ['windows-1252', typed('text/html; charset=iso-8859-1', Buffer.from('<title>Caf\xe9 \x80</title>', 'latin1'))],
    [
      'the charset of a meta tag',
      html(Buffer.from('<meta charset=windows-1252><title>Caf\xe9 \x80</title>', 'latin1')),
    ],
    ['UTF-16', typed('text/html; charset=utf-8', Buffer.from(`\ufeff${page}`, 'utf16le'))],
    ['an unknown charset', typed('text/html; charset=klingon', page)],
    ['no stated type', { body: page }],
    ['a size that spools to disk', html(' '.repeat(6_000_000) + page)],
  ])('in %s is read', async (_name, reply) => {
    const site = await serve({ '/': reply });
    const [{ title, text, $ }] = (await collect(site.url)).pages;
    expect([title, text.endsWith(page), $('title').text()]).toEqual(['Café €', true, 'Café €']);
  });

  it.each(['video/mp4', 'application/zip'])('of %s is not downloaded', async (type) => {
    const site = await serve({ '/': endless(type) });
    expect((await collect(site.url)).pages).toMatchObject([{ status: 200, contentType: type, downloaded: false }]);
  });

  it('that is binary is downloaded on request', async () => {
    const site = await serve({ '/': typed('image/png', Buffer.from([0, 255])) });
    expect([...(await collect(site.url, { binaries: true })).pages[0].bytes]).toEqual([0, 255]);
  });

  it('that is unread on a closing socket harms nothing', async () => {
    const head = 'HTTP/1.1 200 OK\r\ncontent-type: video/mp4\r\nconnection: close\r\n\r\n';
    const site = await serve({ '/': links(...numbered(20)), '*': raw(head + 'x'.repeat(200_000)) });
    expect((await collect(site.url, { hostConcurrency: 4 })).summary.statuses).toEqual({ 200: 21 });
  });

  it('of exactly maxBodyBytes is kept', async () => {
    const site = await serve({ '/a': html('x'.repeat(1000)), '/b': coded('gzip', gzipSync('x'.repeat(1000))) });
    const { pages } = await collect([`${site.origin}/a`, `${site.origin}/b`], { maxBodyBytes: 1000 });
    expect(pages.map(({ bytes }) => bytes.length)).toEqual([1000, 1000]);
  });
});

describe('a failure costs one page', () => {
  const drip = ({ response }) => {
    const timer = setInterval(() => response.write(' '), 20);
    response.on('close', () => clearInterval(timer));
  };

  it.each([
    ['an endless body', endless('text/html'), 'ERR_BODY_TOO_LARGE', {}],
    ['a byte too many', html('x'.repeat(1001)), 'ERR_BODY_TOO_LARGE', { maxBodyBytes: 1000 }],
    [
      'a body that inflates past the limit',
      coded('gzip', gzipSync(Buffer.alloc(21 * 2 ** 20))),
      'ERR_BODY_TOO_LARGE',
      {},
    ],
    ['false gzip', coded('gzip', page), 'ERR_BAD_RESPONSE', {}],
    ['no HTTP', raw('hello\r\n\r\n'), 'ERR_BAD_RESPONSE', {}],
    ['a cut body', raw('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nhalf'), 'ERR_CONNECTION', { retries: 0 }],
    ['silence', () => {}, 'ERR_TIMEOUT', { timeoutMs: 700, retries: 0 }],
    ['a dripping body', drip, 'ERR_TIMEOUT', { timeoutMs: 700, retries: 0 }],
  ])('%s', async (_name, reply, code, options) => {
    const site = await serve({ '/good': links(), '/bad': reply });
    const { pages, summary } = await collect([`${site.origin}/good`, `${site.origin}/bad`], options);
    expect(pages).toMatchObject([{ status: 200 }, { status: 0, error: { code } }]);
    expect(summary).toMatchObject({ complete: true, pages: 1, failed: 1 });
    expect(site.paths).toEqual(['/good', '/bad']);
  });

  it('a failed TLS handshake', async () => {
    const site = await serve({}, { create: (listener) => createTlsServer({}, listener), scheme: 'https' });
    const { pages } = await collect(site.url, { robots: { [site.origin]: '' } });
    expect(pages).toMatchObject([{ error: { code: 'ERR_TLS' } }]);
    expect(pages[0].error.message).not.toMatch(/\n|\.c:\d+/);
  });

  it.skipIf(spawnSync('openssl', ['version']).error)('a certificate that nobody vouches for', async () => {
    const file = scratch();
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=a.test -keyout key -out cert';
    spawnSync('openssl', request.split(' '), { cwd: file() });
    const identity = { key: readFileSync(file('key')), cert: readFileSync(file('cert')) };
    const site = await serve({}, { create: (listener) => createTlsServer(identity, listener), scheme: 'https' });
    const { pages } = await collect(site.at('a.test'), { robots: { [site.at('a.test')]: '' } });
    expect(pages).toMatchObject([{ error: { code: 'ERR_TLS', message: expect.stringContaining('self-signed') } }]);
    expect(site.hits).toEqual([]);
  });

  it('a name that does not exist, which is asked for once', async () => {
    const site = await serve();
    const resolver = vi.fn(() => Promise.reject(Object.assign(new Error('No such name'), { code: 'ENOTFOUND' })));
    const { summary } = await collect([site.at('a.test', '/a'), site.at('a.test', '/b')], { resolver });
    expect(summary.errors).toEqual({ ERR_NAME_NOT_FOUND: 2 });
    expect(resolver).toHaveBeenCalledOnce();
  });
});

describe('the address guard', () => {
  const refused = { error: { code: 'ERR_ADDRESS_REFUSED', message: expect.stringContaining('`allowPrivate`') } };

  it.each(['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'a.test'])(
    'refuses %s by default',
    async (name) => {
      const site = await serve();
      expect((await collect(site.at(name), { allowPrivate: undefined })).pages).toMatchObject([refused]);
      expect(site.hits).toEqual([]);
    },
  );

  it.each(['/', '/robots.txt'])('judges where %s of a listed origin redirects', async (path) => {
    const other = await serve();
    const site = await serve({ [path]: redirect(other.url) });
    expect((await collect(site.url, { allowPrivate: [site.origin] })).pages).toMatchObject([refused]);
    expect([site.hits.at(-1).path, other.hits]).toEqual([path, []]);
  });
});
