import { generateKeyPairSync } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createFetch } from 'mannerly';
import { read } from 'mannerly/agent';
import { expect, it, onTestFinished } from 'vitest';
import { scrape } from '../scrape/scrape.js';
import { mostAtOnce } from '../support/collect.js';
import { serveProxy } from '../support/proxy.js';
import { html, numbered, onLoopback, redirect, robots, serve, status, text } from '../support/site.js';
import { app, describeRendering, render, script, shown } from './support.js';

const scripts = (paths) => paths.map((path) => `<script src="${path}"></script>`).join('');
const hitOf = (site, path) => site.hits.find((hit) => hit.path === path);
const gapBefore = (site, path) => site.gaps[site.paths.indexOf(path) - 1];

/** A page that tries each way of reaching `to`, and shows that it got to the end. */
const everyWayTo = (to, udpPort) =>
  app(
    `
    const inWorker = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
    const socket = "new WebSocket('${to.replace('http', 'ws')}/socket');";
    eval(socket);
    get('${to}/fetch', { mode: 'no-cors' });
    get('${to}/keepalive', { mode: 'no-cors', keepalive: true });
    get('/hop');
    new EventSource('${to}/events');
    navigator.sendBeacon('${to}/beacon', 'x');
    onpagehide = () => fetch('${to}/leaving', { mode: 'no-cors', keepalive: true });
    new Worker(inWorker("fetch('${to}/worker', { mode: 'no-cors' });" + socket));
    new SharedWorker(inWorker("fetch('${to}/shared-worker', { mode: 'no-cors' });" + socket));
    navigator.serviceWorker.register('/service.js');
    ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/service.js').catch(() => {});
    open('${to}/pop-up');
    const iceServers = [
      { urls: 'stun:127.0.0.1:${udpPort}' },
      { urls: ['turn:127.0.0.1:${udpPort}', '${to.replace('http://', 'turn:')}?transport=tcp'], username: 'a', credential: 'b' },
    ];
    const peer = new RTCPeerConnection({ iceServers });
    peer.createDataChannel('x');
    await peer.setLocalDescription();
    new WebTransport('https://127.0.0.1:${udpPort}/').ready.catch(() => {});
    file.click();
    await get('/slow');
    show('tried');`,
    `<link rel="prefetch" href="${to}/prefetch"><link rel="preconnect" href="${to}">
     <link rel="icon" href="${to}/icon"><link rel="manifest" href="${to}/manifest">
     <script type="speculationrules">
       { "prefetch": [{ "urls": ["${to}/guess", "/guess"] }], "prerender": [{ "urls": ["${to}/prerender", "/prerender"] }] }
     </script>
     <a id="file" download href="/file" ping="${to}/ping"></a>
     <img src="${to}/image"><video src="${to}/video" autoplay></video>
     <iframe src="${to}/frame"></iframe><script src="${to}/script"></script>`,
    { 'content-security-policy-report-only': `img-src 'none'; report-uri ${to}/report` },
  );

async function tryEveryWay(optionsFor, closing = robots()) {
  const udp = createSocket('udp4').bind(0, '127.0.0.1');
  await once(udp, 'listening');
  onTestFinished(() => void udp.close());
  const target = await serve({ '/robots.txt': closing, '*': html('') });
  const seen = { packets: 0, connections: 0, strays: 0 };
  udp.on('message', () => seen.packets++);
  target.server.on('connection', () => seen.connections++).on('clientError', () => seen.strays++);
  const site = await serve({
    '/': everyWayTo(target.origin, udp.address().port),
    '/hop': redirect(`${target.origin}/redirected`),
    '/service.js': script(`fetch('${target.origin}/service-worker', { mode: 'no-cors' })`),
    '/slow': { afterMs: 2000 },
  });
  // Only the door adds this header.
  const headers = { from: 'bot@site.test' };
  const [page] = (await render(site.url, { maxDepth: 0, headers, ...optionsFor(site) })).pages;
  expect(shown(page)).toEqual(['tried']);
  expect([...site.hits, ...target.hits].filter((hit) => hit.headers.from !== headers.from)).toEqual([]);
  expect(seen).toMatchObject({ packets: 0, strays: 0 });
  return { site, target, page, seen };
}

describeRendering("the browser's requests", () => {
  it('are served by the door or not at all', async () => {
    const { site, target } = await tryEveryWay(() => ({ userAgent: 'TideBot/1.0' }));
    const served = ['fetch', 'frame', 'keepalive', 'pop-up', 'redirected', 'script', 'shared-worker', 'worker'];
    expect(target.paths.filter((path) => path !== '/service-worker').sort()).toEqual(served.map((name) => `/${name}`));
    expect(site.paths.filter((path) => path !== '/service.js').sort()).toEqual(['/', '/hop', '/slow']);
    for (const { headers } of [...site.hits, ...target.hits]) {
      expect(headers['user-agent']).toBe('TideBot/1.0');
      expect(JSON.stringify(headers)).not.toMatch(/chrom|sec-ch/i);
    }
  });

  it('do not so much as connect to a private origin that was not allowed', async () => {
    const { seen, page } = await tryEveryWay((site) => ({ allowPrivate: [site.origin], renderMedia: true }));
    expect([seen.connections, page.incomplete.reason]).toEqual([0, 'blocked']);
  });

  it('stay out of what robots.txt closes', async () => {
    const { target } = await tryEveryWay(() => ({ renderMedia: true }), robots('User-agent: *', 'Disallow: /'));
    expect(target.paths).toEqual([]);
  });

  it.each([
    [false, ['/']],
    [true, ['/', '/font', '/image', '/sound']],
  ])('with renderMedia %s are %j', async (renderMedia, paths) => {
    const font = '<style>@font-face { font-family: a; src: url(/font) } p { font-family: a }</style>';
    const site = await serve({
      '/': html(`${font}<p>Text<img src="/image"><audio src="/sound" preload="auto"></audio>`),
    });
    const [page] = (await render(site.url, { renderMedia })).pages;
    expect([site.paths.sort(), page.incomplete]).toEqual([paths, undefined]);
  });

  it("include a worker's script, and end at the limits of redirects and of requests", async () => {
    const site = await serve({
      '/': app(`new Worker('/worker.js').onmessage = ({ data }) => show(data); get('/loop')`),
      '/worker.js': script(`postMessage('worked')`),
      '/loop': redirect('/loop'),
      '/greedy': app(`for (let i = 0; i < 520; i++) get('/n?' + i)`),
    });
    const { pages } = await render([site.url, `${site.url}greedy`], { maxRedirects: 2 });
    expect(shown(pages[0])).toEqual(['worked']);
    expect(pages.map((page) => page.incomplete.message)).toEqual([
      expect.stringContaining('maxRedirects'),
      'A page may make 500 requests.',
    ]);
    expect(site.paths.filter((path) => path === '/loop')).toHaveLength(3);
    expect(site.paths.filter((path) => path.startsWith('/n'))).toHaveLength(500);
  });

  it("leave the site's CORS verdict standing, preflights too", async () => {
    const open = { 'access-control-allow-origin': '*' };
    const api = await serve({
      '/closed': text('secret'),
      '/open': text('open', open),
      '/put': ({ body }) => text(body, { ...open, 'access-control-allow-methods': 'PUT' }),
    });
    const put = `{ method: 'PUT', body: new Blob(['put']) }`;
    const code = `for (const [path, init] of [['closed'], ['open'], ['open', ${put}], ['put', ${put}]])
      show(await get('${api.url}' + path, init));
      show(await get('/hop'));`;
    const site = await serve({ '/': app(code), '/hop': redirect(`${api.url}closed`) });
    expect(shown((await render(site.url)).pages[0])).toEqual(['refused', 'open', 'refused', 'put', 'refused']);
    expect(api.pageHits.filter(({ method }) => method === 'PUT').map(({ path }) => path)).toEqual(['/put']);
  });

  it("use the crawl's proxy, credentials and cookies, across redirects", async () => {
    const proxy = await serveProxy();
    const site = await serve();
    const cookies = { 'set-cookie': ['session=1; HttpOnly', 'token=2'] };
    site.routes = {
      '/': redirect('/app', 302, cookies),
      '/app': app(
        `show(document.cookie); document.cookie = 'own=3'; await get('/hop'); show(document.cookie)`,
        '<a href="/next"></a>',
      ),
      '/hop': redirect('/data', 302, { 'set-cookie': 'token=4' }),
      '/data': redirect(site.at('other.test', '/away')),
      '*': text(''),
    };
    const { pages } = await render(site.at('me:secret@site.test'), { proxy: proxy.url, headers: { 'x-key': 'k' } });
    expect(shown(pages[0])).toEqual(['token=2', 'own=3; token=4']);
    const mine = { authorization: `Basic ${btoa('me:secret')}`, 'x-key': 'k', cookie: 'session=1; token=4; own=3' };
    for (const path of ['/data', '/next']) expect(hitOf(site, path).headers).toMatchObject(mine);
    expect(Object.keys(hitOf(site, '/away').headers).filter((name) => name in mine)).toEqual([]);
    expect(proxy.hits).toHaveLength(site.hits.length);
  });

  it('are signed, like any other', async () => {
    const key = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
    const site = await serve({ '/': app(`get('/data')`) });
    await render(site.url, { signing: { key, agent: 'https://bot.test' } });
    expect(hitOf(site, '/data').headers['signature-input']).toContain('web-bot-auth');
  });

  it("carry no credentials from another site's page or frame", async () => {
    const site = await serve();
    const post = (path) => app(`get('${site.at('site.test', path)}', { method: 'POST', credentials: 'include' })`);
    const body = `<iframe src="${site.at('other.test', '/frame')}"></iframe><a href="${site.at('other.test', '/page')}"></a>`;
    site.routes = {
      '/': html(body, { 'set-cookie': 'session=1; SameSite=Lax' }),
      '/frame': post('/a'),
      '/page': post('/b'),
    };
    await render(site.at('me:secret@site.test'), { scope: 'all' });
    const sent = ['/a', '/b'].map((path) => hitOf(site, path).headers).map((each) => each.authorization ?? each.cookie);
    expect(sent).toEqual([undefined, undefined]);
  });

  it('are refused data that is reserved from the purpose, but not scripts', async () => {
    const reserved = { 'content-usage': 'train-ai=n' };
    const site = await serve({
      '/': app(`show(loaded); show(await get('/data'))`, scripts(['/a.js'])),
      '/a.js': script(`loaded = 'script'`, reserved),
      '/data': text('data', reserved),
    });
    const [page] = (await render(site.url, { purpose: 'ai-train' })).pages;
    expect([shown(page), page.incomplete.reason]).toEqual([['script', 'refused'], 'blocked']);
  });
});

describeRendering('a visit', () => {
  it("loads six at a time, outside scope and page limit, and the user's delay counts from its last request", async () => {
    const site = await serve({
      '/in/': html(`${scripts(numbered(9, '/out/'))}<button onclick="fetch('/clicked')">More</button>`),
      '/in/next': text(''),
      '*': { ...script(''), afterMs: 500 },
    });
    async function handler({ tab, follow }) {
      if (!tab) return;
      await tab.waitFor(2000);
      await tab.click('button');
      follow('/in/never');
    }
    const seeds = [`${site.url}in/`, `${site.url}in/next`];
    await scrape(seeds, { render: true, delayMs: 1500, scope: 'prefix', maxPages: 2, routes: { default: handler } });
    expect(site.paths).toHaveLength(12);
    expect(site.paths.slice(-2)).toEqual(['/clicked', '/in/next']);
    expect(mostAtOnce(site.pageHits)).toBe(6);
    expect(gapBefore(site, '/in/next')).toBeGreaterThanOrEqual(1500);
  });

  it('keeps a stated gap between all its requests, which the deadline does not count', async () => {
    const site = await serve({
      '/robots.txt': robots('User-agent: *', 'Crawl-delay: 1'),
      '/': app(`show('all')`, scripts(numbered(6))),
      '*': script(''),
    });
    const [page] = (await render(site.url, { renderTimeoutMs: 4000 })).pages;
    expect([shown(page), page.incomplete]).toEqual([['all'], undefined]);
    expect(Math.min(...site.gaps)).toBeGreaterThanOrEqual(1000);
  });

  it('slows down when the host backs off', async () => {
    const site = await serve({ '/': app(`await get('/busy'); get('/a'); get('/b')`), '/busy': status(503) });
    await render(site.url);
    expect(site.gaps[1]).toBeGreaterThanOrEqual(1000);
    expect(site.gaps[2]).toBeGreaterThanOrEqual(500);
  });

  it('is kept apart from those of parallel read() calls', async () => {
    const site = await serve({
      '/a': app(`await get('/slow'); setTimeout(() => get('/last'), 300)`),
      '/b': app(`show('b')`),
      '/slow': { afterMs: 300 },
    });
    const fetch = createFetch({ ...onLoopback, delayMs: 200 });
    await Promise.all(['a', 'b'].map((path) => read(site.url + path, { fetch, render: true })));
    expect(site.paths).toEqual(['/a', '/slow', '/last', '/b']);
    expect(gapBefore(site, '/b')).toBeGreaterThanOrEqual(200);
  });
});

describeRendering('the cache of subresources', () => {
  const ASSETS = {
    '/bundle.js': {},
    '/public.js': { 'cache-control': 'public, max-age=0' },
    '/private.js': { 'cache-control': 'private' },
    '/no-store.js': { 'cache-control': 'no-store' },
    '/varies.js': { vary: 'Cookie' },
  };

  async function serveAssets() {
    const code = `show(localStorage.seen + ' ' + document.cookie); localStorage.seen = 1; get('/fresh'); get('/data')`;
    const site = await serve({
      ...Object.fromEntries(Object.entries(ASSETS).map(([path, headers]) => [path, script('', headers)])),
      '/fresh': text('', { 'cache-control': 'max-age=60' }),
      '/data': text(''),
      '*': app(code, scripts(Object.keys(ASSETS))),
    });
    const once = () => site.paths.filter((path, _i, all) => all.indexOf(path) === all.lastIndexOf(path)).sort();
    return { site, once };
  }

  it("serves a crawl's pages, also those that load together", async () => {
    const { site, once } = await serveAssets();
    await render([`${site.url}1`, `${site.url}2`], { hostConcurrency: 2 });
    expect(once().filter((path) => path !== '/fresh')).toEqual(['/1', '/2', '/bundle.js', '/private.js', '/public.js']);
  });

  it.each([
    ['no cookie', {}, ['/bundle.js', '/fresh', '/public.js']],
    ['a cookie', { 'set-cookie': 'user=1' }, ['/public.js']],
  ])('lets nothing private cross read() calls, the first with %s', async (_name, headers, shared) => {
    const { site, once } = await serveAssets();
    site.routes['/1'] = html(site.routes['*'].body, headers);
    const options = { fetch: createFetch(onLoopback), render: true };
    await read(`${site.url}1`, options);
    expect((await read(`${site.url}2`, options)).markdown.trim()).toBe('undefined');
    expect(once()).toEqual(['/1', '/2', ...shared]);
  });
});
