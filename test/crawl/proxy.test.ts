import { writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { crawl } from 'mannerly';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { AddressGuard } from '../../packages/fetcher/src/guard.js';
import { privateCa } from '../support/certificates.js';
import { collect } from '../support/collect.js';
import { runProgram } from '../support/program.js';
import { serveBrokenProxy, serveProxy } from '../support/proxy.js';
import { links, numbered, redirect, robots, scratch, serve, status } from '../support/site.js';

const { ca, https } = privateCa();
const stranger = privateCa();
const servers = { http: {}, https };
const schemes = Object.keys(servers);
/** No name has an address here, so only a proxy can reach a site. */
const noDns = { resolver: async () => [] };
const statuses = ({ pages }) => pages.map((page) => page.status);

/** The row of one request, with no robots.txt before it and no retry after. */
async function tryOnce(url, options) {
  const { pages } = await collect(url, { ca, retries: 0, robots: { [new URL(url).origin]: '' }, ...options });
  return pages[0];
}

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

describe.each(schemes.flatMap((site) => schemes.map((proxy) => [site, proxy])))(
  'an %s site by an %s proxy',
  (to, by) => {
    it('gets every request that way, with a login that survives redirects and retries and goes no further', async () => {
      const proxy = await serveProxy(servers[by]);
      const site = await serve(
        {
          '/robots.txt': robots('User-agent: *', 'Disallow: /closed'),
          '/': redirect('/a?b', 302, { connection: 'close' }),
          '/a?b': ({ nth }) => (nth === 0 ? status(503) : links('/closed')),
        },
        servers[to],
      );
      const result = await collect(site.at('a.test'), { ...noDns, ca, proxy: proxy.as('me:hunter2') });
      expect(statuses(result)).toEqual([200]);
      expect(site.hits.map((hit) => hit.path)).toEqual(['/robots.txt', '/', '/a?b', '/a?b']);
      expect(new Set(site.hits.map((hit) => hit.headers.host))).toEqual(new Set([`a.test:${site.port}`]));
      expect(new Set(proxy.hits.map((hit) => `${hit.method} ${hit.login}`))).toEqual(
        new Set([`${to === 'https' ? 'CONNECT' : 'GET'} me:hunter2`]),
      );
      expect(inspect([result, site.hits.map((hit) => hit.headers)], { depth: 9 })).not.toMatch(/hunter2|authorization/);
      await expect.poll(() => proxy.sockets.size).toBe(0);
    });
  },
);

describe.each(schemes)('for an %s site', (scheme) => {
  const open = (routes = { '*': links() }) => serve(routes, servers[scheme]);

  it.each([
    ['me:', 'me:'],
    ['token', 'token:'],
    [':secret', ':secret'],
    ['m%40e:p%2F%3A%23%C3%A9', 'm@e:p/:#é'],
    ['me:100%', 'me:100%'],
  ])('the login %s is sent as %s', async (written, sent) => {
    const [proxy, site] = [await serveProxy(), await open()];
    await tryOnce(site.url, { proxy: proxy.as(written) });
    expect(proxy.hits.map((hit) => hit.login)).toEqual([sent]);
  });

  it('a list rotates over kept sockets, and each proxy sees its own login', async () => {
    const [one, two, site] = [await serveProxy(), await serveProxy(), await open()];
    const proxy = [one.as('a:1'), one.as('b:2'), two.url];
    await collect(
      numbered(5).map((path) => site.at('a.test', path)),
      { ca, proxy },
    );
    const rounds = scheme === 'http' ? 2 : 1;
    expect(one.hits.map((hit) => hit.login)).toEqual(Array(rounds).fill(['a:1', 'b:2']).flat());
    expect(two.hits.map((hit) => hit.login)).toEqual(Array(rounds).fill(undefined));
    const sockets = site.hits.map((hit) => hit.request.socket);
    if (scheme === 'https') expect(sockets.map((socket) => sockets.indexOf(socket))).toEqual([0, 1, 2, 0, 1, 2]);
  });

  it('the gap and a 429 hold for the host, whatever the proxy', async () => {
    const proxy = [(await serveProxy()).url, (await serveProxy()).url];
    const site = await open({
      '/': ({ nth }) => (nth ? links('/a') : status(429, { 'retry-after': '1' })),
      '/a': links(),
    });
    await collect(site.url, { ca, proxy, delayMs: 200 });
    expect(site.paths).toEqual(['/', '/', '/a']);
    expect(site.gaps[0]).toBeGreaterThan(990);
    expect(site.gaps[1]).toBeGreaterThan(190);
  });

  it.each([
    ['is silent', () => serveBrokenProxy((socket) => socket.resume()), /no answer .* within 0.5 s/],
    ['closes at once', () => serveBrokenProxy((socket) => socket.destroy()), /no answer/],
    ['closes when asked', () => serveBrokenProxy((socket) => socket.on('data', () => socket.end())), /no answer/],
    ['speaks no HTTP', () => serveBrokenProxy((socket) => socket.on('data', () => socket.end('hi\r\n'))), /no answer/],
    ['wants a login', () => serveProxy({ refuse: 407 }), /407.*password/],
    ['has an unknown CA', () => serveProxy(stranger.https), /No secure connection/],
  ])('a proxy that %s is named, and not bypassed', async (_name, start, message) => {
    const [proxy, site] = [await start(), await open()];
    const page = await tryOnce(site.url, { proxy: proxy.as('me:hunter2'), timeoutMs: 500 });
    expect(page.error).toMatchObject({ code: 'ERR_PROXY', message: expect.stringMatching(message) });
    expect(page.error.message).toContain(`The proxy ${proxy.url}`);
    expect(inspect(page, { depth: 9 })).not.toContain('hunter2');
    expect(site.hits).toEqual([]);
    await expect.poll(() => proxy.sockets.size).toBe(0);
  });

  it('the guard judges the target before the proxy hears of it, and trusts the proxy', async () => {
    const [proxy, other] = [await serveProxy(), await open()];
    const site = await open({ '/': links(other.url, other.at('a.test')) });
    const options = { ca, proxy: `http://proxy.test:${proxy.port}`, allowPrivate: [site.origin], scope: 'all' };
    const { pages, skips } = await collect(site.url, options);
    expect(site.paths).toEqual(['/']);
    expect(inspect([pages, skips], { depth: 9 }).match(/private or reserved/g)).toHaveLength(2);
    expect(proxy.hits.filter((hit) => hit.target.includes(`:${other.port}`))).toEqual([]);
  });
});

describe('a proxy', () => {
  it('is not asked for a name with one private address among public ones', async () => {
    const check = (...addresses) =>
      new AddressGuard({ allowPrivate: false, resolver: async () => addresses }).checkForProxy(
        new URL('http://a.test'),
      );
    await expect(check('1.2.3.4')).resolves.toBeUndefined();
    await expect(check('1.2.3.4', '127.0.0.1')).rejects.toMatchObject({ code: 'ERR_ADDRESS_REFUSED' });
  });

  it('that refuses robots.txt leaves the site closed', async () => {
    const cases = [
      ['http', 407],
      ['http', 403, { 'x-squid-error': 'ERR_ACCESS_DENIED 0' }],
      ['http', 403, { 'proxy-status': 'cdn, "office proxy"; error=http_request_denied' }],
      ['https', 407],
      ['https', 403],
      ['https', 404],
    ];
    await Promise.all(
      cases.map(async ([scheme, refuse, marks]) => {
        const [good, bad] = [await serveProxy(), await serveProxy({ refuse, marks })];
        const site = await serve({ '*': links() }, servers[scheme]);
        const proxy = (url) => (url.pathname === '/robots.txt' ? bad.url : good.url);
        const { pages, skips } = await collect(site.url, { ca, proxy, maxWaitMs: 20_000 });
        expect(site.hits).toEqual([]);
        expect(inspect([pages, skips], { depth: 9 })).toContain(`The proxy ${bad.url} answers ${refuse}`);
      }),
    );
  });

  it.each([
    [403, {}],
    [403, { 'proxy-status': 'office; received-status=403' }],
    [429, { 'proxy-status': 'cdn; error=http_request_denied' }],
  ])("passes on a %i with %j as the site's", async (code, headers) => {
    const [proxy, site] = [await serveProxy(), await serve({ '/': status(code, headers) })];
    expect((await tryOnce(site.url, { proxy: proxy.url })).status).toBe(code);
  });

  it('is not blamed for what the site does in a tunnel', async () => {
    const proxy = (await serveProxy()).url;
    const site = await serve({ '/407': status(407), '/silent': () => {} }, https);
    expect((await tryOnce(site.at('a.test', '/407'), { proxy })).status).toBe(407);
    expect((await tryOnce(site.at('a.test', '/silent'), { proxy, timeoutMs: 700 })).error.code).toBe('ERR_TIMEOUT');
    expect((await tryOnce(site.at('wrong.test'), { proxy })).error.code).toBe('ERR_TLS');
  });

  it('is left with a bounded number of sockets over many hosts', async () => {
    const proxy = await serveProxy();
    const open = [];
    const site = await serve({ '*': links() });
    site.server.on('request', () => open.push(proxy.sockets.size));
    const seeds = numbered(100, 'h').map((name) => site.at(`${name}.test`));
    expect(statuses(await collect(seeds, { proxy: proxy.url, concurrency: 4 }))).toEqual(Array(100).fill(200));
    expect(Math.max(...open)).toBeLessThan(45);
  });

  it("carries the seed's credentials to its https twin, inside the tunnel", async () => {
    const secure = await serve({ '*': links() }, https);
    const plain = await serve({ '/': redirect('https://www.a.test/') });
    const proxy = await serveProxy({ ports: { 80: plain.port, 443: secure.port } });
    await collect('http://me:hunter2@a.test/', { ...noDns, ca, proxy: proxy.url });
    expect(secure.hits.map((hit) => hit.headers.authorization)).toEqual(Array(2).fill(`Basic ${btoa('me:hunter2')}`));
    expect(proxy.hits.at(-1).target).toBe('www.a.test:443');
    expect(proxy.hits.at(-1).headers).not.toHaveProperty('authorization');
  });
});

describe('a proxy function', () => {
  it('is asked at each hop, may send one direct, and cannot change the URL', async () => {
    const [proxy, site] = [await serveProxy(), await serve({ '/': redirect('/direct'), '/direct': links() })];
    const choose = async (url) => {
      const isDirect = url.pathname === '/direct';
      url.pathname = '/changed';
      return isDirect ? undefined : proxy.as('me:hunter2');
    };
    await collect(site.url, { proxy: choose });
    expect(proxy.hits.map((hit) => hit.target)).toEqual([`${site.url}robots.txt`, site.url]);
    expect(site.paths).toEqual(['/', '/direct']);
    expect(site.hits.at(-1).headers).not.toHaveProperty('proxy-authorization');
  });

  it.each([
    ['throws', () => Promise.reject(new Error('none left')), /none left/],
    ['never answers', () => new Promise(() => {}), /No proxy was chosen/],
    ['gives SOCKS', () => 'socks5://me:hunter2@proxy.test', /SOCKS/],
  ])('that %s fails the request', async (_name, proxy, message) => {
    const site = await serve();
    const { error } = await tryOnce(site.url, { proxy, timeoutMs: 300 });
    expect(error).toMatchObject({ code: 'ERR_PROXY', message: expect.stringMatching(message) });
    expect(error.message).not.toContain('hunter2');
    expect(site.hits).toEqual([]);
  });
});

describe('the environment', () => {
  it.each([
    ['http', { http_proxy: 'URL' }, true],
    ['http', { HTTP_PROXY: 'URL', all_proxy: 'socks5://proxy.test', https_proxy: 'URL' }, true],
    ['https', { HTTPS_PROXY: 'HOST' }, true],
    ['https', { all_proxy: 'URL' }, true],
    ['https', { http_proxy: 'URL' }, false],
    ['http', { http_proxy: 'URL', NO_PROXY: 'b.test, a.test' }, false],
    ['http', { http_proxy: 'URL', no_proxy: 'b.test' }, true],
  ])('for %s with %j: proxied %s', async (scheme, variables, isProxied) => {
    const [proxy, site] = [await serveProxy(), await serve({ '/': links() }, servers[scheme])];
    const values = { URL: proxy.url, HOST: `127.0.0.1:${proxy.port}` };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, values[value] ?? value);
    const page = await tryOnce(site.at('a.test'), noDns);
    expect(page.error?.code ?? page.status).toBe(isProxied ? 200 : 'ERR_NAME_NOT_FOUND');
  });

  it('is passed over for this machine under any name, and with `proxy: false`', async () => {
    const [proxy, site] = [await serveProxy(), await serve({ '/': links() })];
    vi.stubEnv('http_proxy', proxy.url);
    await tryOnce(site.url);
    await tryOnce(site.at('localhost'), { resolver: undefined });
    await tryOnce(site.at('a.test'));
    await tryOnce(site.at('a.test'), { ...noDns, proxy: false });
    expect([site.hits.length, proxy.hits.length]).toEqual([3, 0]);
  });

  it('is refused by name if it asks for SOCKS', async () => {
    const site = await serve();
    vi.stubEnv('HTTPS_PROXY', 'socks5://me:hunter2@proxy.test');
    await expect(collect(site.url)).rejects.toThrow(/^(?!.*hunter2).*HTTPS_PROXY.*SOCKS/);
    expect(site.hits).toEqual([]);
  });
});

describe('TLS', () => {
  it.each([
    ['text', ca, 200],
    ['bytes', new TextEncoder().encode(ca), 200],
    ['a list', [stranger.ca, Buffer.from(ca)], 200],
    ['a bundle saved on Windows', `\ufeff${ca}${stranger.ca}`.replaceAll('\n', '\r\n'), 200],
    ['another CA', stranger.ca, 'ERR_TLS'],
    ['nothing', undefined, 'ERR_TLS'],
  ])('with %s as `ca`', async (_name, ca, outcome) => {
    const site = await serve({ '/': links() }, https);
    const page = await tryOnce(site.url, { ca });
    expect(page.error?.code ?? page.status).toBe(outcome);
  });

  it('with a `ca` still trusts what Node does', async () => {
    const site = await serve({ '/': links() }, stranger.https);
    const file = scratch()('extra.pem');
    writeFileSync(file, stranger.ca);
    vi.stubEnv('NODE_EXTRA_CA_CERTS', file);
    const options = `{ ...onLoopback, ca: ${JSON.stringify(ca)} }`;
    expect(
      await runProgram(`for await (const page of crawl('${site.url}', ${options})) console.log(page.status)`),
    ).toBe('200');
  });

  it('refuses a certificate for another name on every try', async () => {
    const site = await serve({ '*': links() }, https);
    const seeds = numbered(3).map((path) => site.at('wrong.test', path));
    const { pages } = await collect(seeds, { ca, robots: { [site.at('wrong.test')]: '' } });
    expect(pages.map((page) => page.error.code)).toEqual(Array(3).fill('ERR_TLS'));
  });

  it('closes a socket whose handshake never ends', async () => {
    const silent = await serveBrokenProxy((socket) => socket.resume());
    expect((await tryOnce(`https://a.test:${silent.port}/`, { timeoutMs: 300 })).error.code).toBe('ERR_TIMEOUT');
    await expect.poll(() => silent.sockets.size).toBe(0);
  });

  it('names the server, and resumes its session on a new socket', async () => {
    const seen = [];
    const reply = ({ request: { socket } }) => {
      seen.push([socket.servername, socket.isSessionReused()]);
      return { ...links('/a'), headers: { ...links().headers, connection: 'close' } };
    };
    const site = await serve({ '*': reply }, https);
    await collect(site.at('a.test'), { ca });
    expect(seen).toEqual([
      ['a.test', false],
      ['a.test', true],
    ]);
  });
});

it.each([
  ['proxy', 'socks5://me:hunter2@proxy.test:1080'],
  ['proxy', 'me:hunter2@proxy.test:8080'],
  ['proxy', 'http://me:12/hunter2@proxy.test'],
  ['proxy', ['http://proxy.test', 'hunter2']],
  ['proxy', []],
  ['proxy', ''],
  ['proxy', true],
  ['headers', { 'Proxy-Authorization': 'hunter2' }],
  ['ca', './hunter2.pem'],
  ['ca', 7],
])('`%s: %j` is refused by name, and not repeated', (name, value) => {
  expect(() => crawl('http://127.0.0.1/', { [name]: value })).toThrow(new RegExp(`^(?!.*hunter2)\`${name}\``));
});
