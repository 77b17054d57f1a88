import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import ky from 'ky';
import { crawl, createFetch, DeferredError, DisallowedError } from 'mannerly';
import { read } from 'mannerly/agent';
import { CookieJar } from 'tough-cookie';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runProgram } from './support/program.js';
import { html, links, numbered, onLoopback, redirect, robots, scratch, serve, status, text } from './support/site.js';

function open(options = {}) {
  const fetch = createFetch({ ...onLoopback, ...options });
  onTestFinished(() => fetch.close());
  return fetch;
}

const echo = ({ method, body, headers }) => text(JSON.stringify({ method, body, type: headers['content-type'] }));
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe("as Node's own fetch does, it", () => {
  const routes = {
    '/echo': echo,
    '/zipped': text(gzipSync('tide'), { 'content-encoding': 'gzip' }),
    '/cookies': text('', { 'set-cookie': ['a=1', 'b=2'] }),
    '/large': text('x'.repeat(6 << 20)),
    '/empty': status(204),
    '/301': redirect('/echo', 301),
    '/303': redirect('/echo', 303),
    '/307': redirect('/echo', 307),
  };
  const post = { method: 'POST', body: 'hello' };
  const stream = () => ({ method: 'PUT', duplex: 'half', body: new Blob(['a', 'b']).stream() });

  it.each([
    ['/echo#part', () => ({})],
    ['/missing', () => ({})],
    ['/zipped', () => ({})],
    ['/cookies', () => ({})],
    ['/large', () => ({})],
    ['/large', () => ({ method: 'HEAD' })],
    ['/empty', () => ({ method: 'DELETE' })],
    ['/echo', () => ({ method: 'POST', body: new URLSearchParams({ q: 'a b' }) })],
    ['/echo', stream],
    ['/301', () => post],
    ['/303', () => ({ ...post, method: 'PUT' })],
    ['/307', () => post],
    ['/301', () => ({ redirect: 'manual' })],
  ])('answers %s, case %#', async (path, init) => {
    const site = await serve(routes);
    const seenBy = async (fetch) => {
      const response = (await fetch(new Request(site.origin + path, init()))).clone();
      const { url, status, statusText, ok, redirected, headers } = response;
      const named = { cookies: headers.getSetCookie(), location: headers.get('location') };
      return { url, status, statusText, ok, redirected, ...named, body: await response.text() };
    };
    expect(await seenBy(open())).toEqual(await seenBy(globalThis.fetch));
  });

  it.each([
    ['/301', { redirect: 'error' }],
    ['/loop', {}],
    ['/reset', {}],
  ])('rejects %s %j with a TypeError', async (path, init) => {
    const reset = ({ request }) => void request.socket.destroy();
    const site = await serve({ ...routes, '/loop': redirect('/loop'), '/reset': reset });
    expect(await failureOf(open()(site.origin + path, init))).toMatchObject({
      name: 'TypeError',
      cause: { name: 'CrawlError' },
    });
  });

  it("rejects with its signal's reason, and hangs up", async () => {
    const site = await serve({ '/': () => undefined });
    const error = await failureOf(open()(site.url, { signal: AbortSignal.timeout(300) }));
    expect(error.name).toBe('TimeoutError');
    await expect.poll(() => site.openSockets()).toBe(0);
  });
});

describe('politeness', () => {
  it('asks once for 100 parallel calls, and paces them under its own name', async () => {
    const site = await serve({ '/robots.txt': robots('User-agent: *', 'Crawl-delay: 0.02'), '*': text('ok') });
    const fetch = open({ hostConcurrency: 10, userAgent: 'TideBot/1' });
    await Promise.all(numbered(100).map((path) => fetch(site.origin + path, { headers: { 'user-agent': 'Mozilla' } })));
    expect(site.hits.map((hit) => hit.path)).toEqual(['/robots.txt', ...numbered(100)]);
    expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(19);
    expect(new Set(site.hits.map((hit) => hit.headers['user-agent']))).toEqual(new Set(['TideBot/1']));
  });

  it.each(['/no', '/via'])('refuses %s with the rule', async (path) => {
    const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /no'), '/via': redirect('/no') });
    const error = await failureOf(open()(site.origin + path));
    expect(error).toBeInstanceOf(DisallowedError);
    expect(error).toMatchObject({ code: 'ERR_ROBOTS_DISALLOWED', rule: { line: 2, pattern: '/no' } });
    expect(site.paths).not.toContain('/no');
  });

  it.each([
    ['a page', { '/': status(429, { 'retry-after': '600' }) }],
    ['robots.txt', { '/robots.txt': status(429, { 'retry-after': '600' }) }],
  ])('fails at once, saying when, after %s asked for a long pause', async (_name, routes) => {
    const site = await serve(routes);
    const fetch = open();
    await fetch(site.url).catch(() => {});
    const error = await failureOf(fetch(site.url));
    expect(error).toBeInstanceOf(DeferredError);
    expect(error.notBefore - Date.now()).toBeGreaterThan(590_000);
  });

  it('judges a wait from the place in line, which an aborted call gives up', async () => {
    const site = await serve({ '*': text('ok') });
    const fetch = open({ delayMs: 1000, maxWaitMs: 1500 });
    await fetch(`${site.url}first`);
    const control = new AbortController();
    const aborted = failureOf(fetch(`${site.url}aborted`, { signal: control.signal }));
    await sleep(10);
    expect((await failureOf(fetch(`${site.url}late`))).code).toBe('ERR_DEFERRED');
    control.abort();
    expect((await aborted).name).toBe('AbortError');
    await fetch(`${site.url}next`);
    expect(site.paths).toEqual(['/first', '/next']);
  });

  it('serves the next call though no body is read', async () => {
    const site = await serve({ '*': text('x'.repeat(5 << 20)) });
    const fetch = open();
    const responses = await Promise.all(numbered(3).map((path) => fetch(site.origin + path)));
    expect((await responses[0].text()).length).toBe(5 << 20);
  });

  it('goes ahead of a crawl that shares it', async () => {
    const site = await serve({ '/': links(...numbered(5)), '*': html('') });
    const fetch = open({ delayMs: 150 });
    for await (const page of crawl(site.url, { fetch })) {
      if (page.url.endsWith('/p0')) await fetch(`${site.url}direct`);
    }
    expect(site.paths).toEqual(['/', '/p0', '/direct', '/p1', '/p2', '/p3', '/p4']);
    expect(site.hits.filter((hit) => hit.path === '/robots.txt')).toHaveLength(1);
    expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(149);
  });

  it('is the only fetch that a crawl takes, and its options stand', () => {
    expect(() => crawl('http://a.test/', { fetch: globalThis.fetch })).toThrow(/createFetch/);
    expect(() => crawl('http://a.test/', { fetch: open(), delayMs: 0 })).toThrow(/`delayMs` cannot/);
  });
});

describe('callers', () => {
  const gate = {
    '/in': redirect('/me', 302, { 'set-cookie': 'id=1' }),
    '/me': ({ headers }) => text(headers.cookie ?? 'none'),
  };

  it.each([
    ['for one call', () => ({}), 'none'],
    ['in the jar that is given', () => ({ cookieJar: new CookieJar() }), 'id=1'],
  ])('have cookies kept %s', async (_name, options, later) => {
    const site = await serve(gate);
    const fetch = open(options());
    expect(await (await fetch(`${site.url}in`)).text()).toBe('id=1');
    expect(await (await fetch(`${site.url}me`)).text()).toBe(later);
  });

  it('have their headers sent to no robots.txt and no other origin', async () => {
    const other = await serve({ '/': text('') });
    const site = await serve({ '/': redirect(other.url) });
    await open()(site.url, { headers: { authorization: 'secret', cookie: 'secret', 'x-key': 'secret' } });
    const told = [...site.hits, ...other.hits].map((hit) => JSON.stringify(hit.headers).includes('secret'));
    expect(told).toEqual([false, true, false, false]);
  });
});

describe('addresses', () => {
  const spellings = [
    '127.0.0.1',
    '2130706433',
    '0x7f.1',
    '0177.0.0.1',
    '[::ffff:127.0.0.1]',
    '[::1]',
    'localhost',
    'inner.test',
  ];

  it.each(spellings)('refuses loopback as %s: asked for, redirected to, or behind robots.txt', async (name) => {
    const inner = await serve({ '*': text('secret'), '/robots.txt': text('') });
    const outer = await serve({ '/': redirect(inner.at(name)) });
    const luring = await serve({ '/robots.txt': redirect(inner.at(name, '/robots.txt')) });
    const fetch = open({ allowPrivate: [outer.origin, luring.origin] });
    for (const url of [inner.at(name), outer.url, luring.url]) {
      expect((await failureOf(fetch(url))).code).toBe('ERR_ADDRESS_REFUSED');
    }
    expect(inner.hits).toEqual([]);
  });

  it('keeps to allowedDomains at every hop, and looks no other name up', async () => {
    const site = await serve({ '/': text('ok'), '/out': () => redirect(site.at('nota.test')) });
    const asked = [];
    const resolver = async (name) => asked.push(name) && ['127.0.0.1'];
    const fetch = open({ allowedDomains: ['A.test'], resolver });
    expect((await fetch(site.at('docs.a.test'))).ok).toBe(true);
    expect((await failureOf(fetch(site.at('a.test', '/out')))).message).toContain('allowedDomains');
    expect(new Set(asked)).toEqual(new Set(['docs.a.test', 'a.test']));
  });
});

it('serves ky unchanged, whose retries are paced too', async () => {
  const site = await serve({
    '/robots.txt': robots('User-agent: *', 'Disallow: /no'),
    '/echo?a=1': echo,
    '/flaky': ({ nth }) => (nth === 0 ? status(503) : text('ok')),
  });
  const api = ky.create({ fetch: open(), prefixUrl: site.url, retry: { limit: 1, delay: () => 0 } });
  const sent = await api.post('echo', { json: { n: 1 }, searchParams: { a: 1 } }).json();
  expect(sent).toEqual({ method: 'POST', body: '{"n":1}', type: 'application/json' });
  expect(await api.get('flaky').text()).toBe('ok');
  expect(site.gaps.at(-1)).toBeGreaterThanOrEqual(999);
  expect((await failureOf(api.get('missing'))).response.status).toBe(404);
  expect(await failureOf(api.get('no'))).toBeInstanceOf(DisallowedError);
});

it('keeps no process alive when idle, not even in a pause', async () => {
  const site = await serve({ '/': status(429, { 'retry-after': '100', 'keep-alive': 'timeout=100' }) });
  const program = `
    console.log((await createFetch(onLoopback)('${site.url}')).status);
    setTimeout(() => console.log('still alive'), 3000).unref();`;
  expect(await runProgram(program)).toBe('429');
});

it('is shared in its pace by reads that name none, whatever their options', async () => {
  const site = await serve({ '*': html('<p>Tide') }, { address: '127.0.9.200' });
  const options = (userAgent) => ({ allowPrivate: true, delayMs: 300, userAgent });
  await Promise.all(['One/1', 'Two/1', 'Three/1'].map((name) => read(site.url, options(name))));
  expect(site.gaps).toHaveLength(2);
  expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(299);
});

it('names an unwanted body at once, even if it never ends', async () => {
  const stalled = ({ response }) => void response.writeHead(200, { 'content-type': 'video/mp4' }).write('x');
  const site = await serve({ '/': stalled });
  await expect(read(site.url, { fetch: open({ timeoutMs: 20_000 }) })).rejects.toThrow('video/mp4');
}, 15_000);

it('stores the robots.txt that refused its only call, however soon it is closed', async () => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /') });
  const state = scratch()('pace.db');
  for (let run = 0; run < 2; run++) {
    const fetch = createFetch({ ...onLoopback, state });
    await expect(fetch(site.url)).rejects.toMatchObject({ code: 'ERR_ROBOTS_DISALLOWED' });
    await fetch.close();
  }
  expect(site.hits).toHaveLength(1);
});
