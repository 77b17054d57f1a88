import { createCrawler } from 'mannerly';
import { createTools, read } from 'mannerly/agent';
import { expect, it, onTestFinished } from 'vitest';
import { startDemoSite } from '../../examples/demo-site/server.js';
import { isShell } from '../../packages/core/src/render/shell.js';
import { scrape } from '../scrape/scrape.js';
import { parseRows, start } from '../support/cli.js';
import { collect } from '../support/collect.js';
import { html, onLoopback, scratch, serve, status, text } from '../support/site.js';
import { app, describeRendering, render, shown } from './support.js';

const PROSE = 'High water is at twelve past six. '.repeat(20);

it.each([
  ['an empty mount point', '<div id="root"></div><script src="a.js"></script>', true],
  [
    'a note that it is loading',
    '<title>A long title for a page that is still empty</title>Loading…<script>go()</script>',
    true,
  ],
  ['only furniture', `<nav>${PROSE}</nav><noscript>${PROSE}</noscript><script type="module">go()</script>`, true],
  ['a banner and an empty mount point', `<p>${PROSE.slice(0, 99)}</p><app-root></app-root><script>go()</script>`, true],
  ['a short text and a script', `<p>${PROSE.slice(0, 99)}</p><script>count()</script>`, false],
  ['text in its mount point', `<div id="__next">${PROSE}</div><script>go()</script>`, false],
  ['an article and an empty widget', `<p>${PROSE}</p><div id="app"></div><script>go()</script>`, false],
  ['no script', '<div id="root"></div>', false],
  ['only data in its script', '<script type="application/ld+json">{}</script>', false],
])('judges whether a page with %s is a shell', (_name, source, expected) => {
  expect(isShell(source)).toBe(expected);
});

it('says how to install Chromium, before any request', async () => {
  const site = await serve({ '/': app('') });
  const options = { ...onLoopback, render: 'auto', chromium: scratch()('chromium') };
  const refusal = { code: 'ERR_NO_BROWSER', message: expect.stringContaining('apt install chromium') };
  await expect(collect(site.url, options)).rejects.toMatchObject(refusal);
  await expect(read(site.url, options)).rejects.toMatchObject(refusal);
  expect(site.hits).toEqual([]);
});

it.each([{ render: 'yes' }, { routes: { default: { handler() {}, render: 'yes' } } }])('refuses %j', (options) => {
  expect(() => createCrawler(options)).toThrow(/render/);
});

describeRendering('a rendered page', () => {
  it("gives the demo app's text and links, and keeps the site's rules", async () => {
    const site = await startDemoSite();
    onTestFinished(site.close);
    const args = ['crawl', '--render', `${site.url}berths/`, '--markdown', '--no-sitemaps', '--delay', '0'];
    const { code, stdout } = await start([...args, '--user-agent', 'TideBot/1.0']).done;

    const incomplete = { reason: 'blocked', url: `${site.url}office/visitors` };
    expect(parseRows(stdout)).toMatchObject([
      { title: 'Free berths', rendered: true, incomplete, markdown: expect.stringContaining('One berth is free') },
      { title: 'The north pier', markdown: expect.stringContaining('a draught of 2.4 m') },
    ]);
    expect(code).toBe(0);
    const [, ...hits] = site.requests;
    const paths = ['', 'app.js', 'data.json', 'north/', 'north/data.json'].map((path) => `/berths/${path}`);
    expect(hits.map(({ path }) => path)).toEqual(paths);
    expect(Math.min(...hits.slice(1).map(({ atMs }, i) => atMs - hits[i].atMs))).toBeGreaterThanOrEqual(500);
    expect(new Set(site.requests.map(({ userAgent }) => userAgent))).toEqual(new Set(['TideBot/1.0']));
  });

  it('is, with auto, only a shell that was answered well', async () => {
    const site = await serve({
      '/shell': app(`show('run')`),
      '/full': app(`show('run')`, PROSE),
      '/gone': { ...app(`show('run')`), status: 404 },
      '/plain': text('<script>go()</script>'),
    });
    const seeds = Object.keys(site.routes).map((path) => site.origin + path);
    const { pages } = await render(seeds, { render: 'auto' });
    expect(pages.filter((page) => page.rendered).map((page) => [page.url, shown(page)])).toEqual([[seeds[0], ['run']]]);
    expect(pages).toHaveLength(4);
  });

  it('has the text and links of open shadow roots, with their slots filled', async () => {
    const code = `
      const outer = card.attachShadow({ mode: 'open' });
      outer.innerHTML = '<p>before</p><slot name="s"></slot><slot name="none"><p>fallback</p></slot><div></div>';
      outer.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<p><a href="next">deep</a></p>';
      Node.prototype.appendChild = () => { throw new Error('A page cannot change how it is read.') };
      history.pushState(0, '', '/moved/');`;
    const site = await serve({ '/': app(code, '<div id="card"><p slot="s">slotted</p><p>unshown</p></div>') });
    const [page] = (await render(site.url, { maxPages: 1 })).pages;
    expect(shown(page)).toEqual(['before', 'slotted', 'fallback', 'deep']);
    expect(page.links).toEqual([`${site.origin}/moved/next`]);
  });

  it.each([
    ['no stated charset', 'text/html', Buffer.from('<p>café')],
    ['Latin-1', 'text/html; charset=iso-8859-1', Buffer.from('<p>café', 'latin1')],
    ['a meta tag', 'text/html', Buffer.from('<meta charset="windows-1252"><p>café', 'latin1')],
  ])('reads the same as a plain one with %s', async (_name, type, body) => {
    const site = await serve({ '/': html(body, { 'content-type': type, 'content-disposition': 'attachment' }) });
    const [page] = (await render(site.url)).pages;
    expect([page.rendered, shown(page)]).toEqual([true, ['café']]);
  });

  it('is taken at the deadline if its network never idles', async () => {
    const site = await serve({ '/': app(`show('so far'); get('/never')`), '/never': () => {} });
    const [page] = (await render(site.url, { renderTimeoutMs: 4000 })).pages;
    expect(shown(page)).toEqual(['so far']);
    expect(page.incomplete).toMatchObject({ reason: 'outstanding', url: `${site.origin}/never` });
  });

  it('is incomplete if its data fails, but not for a style sheet or a 404', async () => {
    const site = await serve({
      '/robots.txt': text('User-agent: *\nDisallow: /closed'),
      '/': app(`get('/missing')`, '<link rel="stylesheet" href="/closed.css"><a href="/second"></a>'),
      '/second': app(`get('/broken')`),
      '/broken': status(503),
    });
    const { pages } = await render(site.url);
    expect(pages.map((page) => page.incomplete?.reason)).toEqual([undefined, 'failed']);
  });

  it('is fetched again by a refresh, although its shell has not changed', async () => {
    const site = await serve({
      '/': ({ headers }) =>
        headers['if-none-match'] ? status(304) : app(`show(await get('/n'))`, '', { etag: '"a"' }),
      '/n': ({ nth }) => text(`round ${nth}`),
    });
    const options = { render: true, state: scratch()('state.db'), select: { text: 'p' } };
    await scrape(site.url, options);
    expect((await scrape(site.url, { ...options, refresh: true })).items).toMatchObject([{ text: 'round 1' }]);
  });

  it('comes to read() and to the tools as Markdown', async () => {
    const code = `show('Berth 7 is free.'); new WebSocket('ws://' + location.host)`;
    const site = await serve({ '/': app(code) });
    const options = { ...onLoopback, render: 'auto' };
    expect(await read(site.url, options)).toMatchObject({
      markdown: expect.stringContaining('Berth 7 is free.'),
      incomplete: { reason: 'blocked' },
      notes: [expect.stringContaining('WebSocket')],
    });
    for (const tool of createTools(options).slice(0, 2))
      expect((await tool.execute({ url: site.url })).text).toContain('Berth 7 is free.');
  });
});

describeRendering("a script's navigation", () => {
  it('is a redirect: it meets robots.txt, the scope and the limit', async () => {
    const other = await serve();
    const site = await serve({
      '/robots.txt': text('User-agent: *\nDisallow: /closed'),
      '/': html(['a', 'b', 'c', 'loop', 'meta'].map((path) => `<a href="/${path}"></a>`).join('')),
      '/a': app(`location.href = '/landed'`),
      '/b': app(`location.replace('/closed')`),
      '/c': app(`location.href = '${other.at('other.test')}'`),
      '/loop': app('location.reload()'),
      '/meta': html('<meta http-equiv="refresh" content="0; url=/refreshed">'),
      '*': app(`show('here')`),
    });
    const { pages, paths, reasons } = await render(site.url, { maxRedirects: 1 });
    expect(paths).toEqual(['/', '/landed', '/loop', '/refreshed']);
    expect(reasons).toEqual({ '/closed': 'robots', '/': 'scope' });
    expect(pages.find(({ url }) => url.endsWith('/landed')).requestedUrl).toBe(`${site.origin}/a`);
    expect(pages.find(({ url }) => url.endsWith('/loop')).error.code).toBe('ERR_TOO_MANY_REDIRECTS');
    expect([other.hits, site.paths.includes('/closed')]).toEqual([[], false]);
  });

  it('takes along a form, and the cookie that the script wrote', async () => {
    const form = '<form method="post" action="/in"><input name="pier" value="north"></form>';
    const site = await serve({
      '/': app(`document.cookie = 'agreed=yes'; document.forms[0].submit()`, form),
      '/in': ({ body, headers }) => text(`${body} ${headers.cookie} ${headers['content-type']}`),
    });
    const expected = 'pier=north agreed=yes application/x-www-form-urlencoded';
    expect((await render(site.url)).pages[0].text).toBe(expected);
    expect((await read(site.url, { ...onLoopback, render: true })).markdown).toContain(expected);
  });

  it.each([
    ['a download', `location.href = '/file'`, { status: 200, downloaded: false }],
    ['no content', `location.href = '/nothing'`, { status: 204 }],
    ['a mail address', `location.href = 'mailto:a@site.test'`, { rendered: true }],
    ['a blank page', `location.href = 'about:blank'`, { error: { code: 'ERR_RENDER' } }],
    ['a stop', `alert('Stop'); stop()`, { rendered: true, incomplete: undefined }],
  ])('ends in a result at %s', async (_name, code, expected) => {
    const file = { headers: { 'content-type': 'application/zip', 'content-disposition': 'attachment' }, body: 'PK' };
    const site = await serve({ '/': app(code), '/file': file, '/nothing': status(204) });
    expect((await render(site.url)).pages).toMatchObject([expected]);
  });
});

describeRendering('a handler', () => {
  it('waits, clicks, scrolls and takes a screenshot, on the routes that render', async () => {
    const code = `
      setTimeout(() => show('late'), 1500);
      more.onclick = async () => show(await get('/more'));
      away.onclick = () => { location.href = '/plain' };
      onscroll = () => { onscroll = null; show('scrolled') };`;
    const rest = '<button id="more">More</button><button id="away">On</button><div style="height: 5000px"></div>';
    const site = await serve({ '/': app(code, rest), '/more': text('clicked'), '/plain': app(`show('run')`) });
    async function handler({ page, tab, emit, follow }) {
      await tab.waitFor('p');
      emit(shown(page));
      await tab.click('#more');
      follow(await tab.click('#away'), { route: 'plain' });
      await tab.scroll();
      emit(shown(page));
      emit([(await tab.screenshot()).toString('latin1', 1, 4), ...Object.keys(tab)]);
    }
    const plain = ({ page, tab, emit }) => emit([tab === undefined, ...shown(page)]);
    const { items, failures } = await scrape(site.url, { routes: { default: { render: true, handler }, plain } });
    expect(failures).toEqual([]);
    expect(items).toEqual([
      ['late'],
      ['late', 'clicked', 'scrolled'],
      ['PNG', 'waitFor', 'click', 'scroll', 'screenshot'],
      [true],
    ]);
    expect(site.paths).toEqual(['/', '/more', '/plain']);
  });

  it('costs only its page when it fails or hangs, and is warned of an incomplete one', async () => {
    const site = await serve({
      '*': app(`new EventSource('/events')`, '<form method="post"><button>Send</button></form>'),
    });
    const routes = {
      missing: ({ tab }) => tab.click('#none'),
      posting: ({ tab }) => tab.click('button'),
      hanging: () => new Promise(() => {}),
      default: ({ emit }) => emit('read'),
    };
    const seeds = Object.keys(routes).map((route) => ({ url: site.url + route, route }));
    const limits = { renderTimeoutMs: 3000, handlerTimeoutMs: 5000, renderConcurrency: 1, handlerConcurrency: 1 };
    const { items, failures, warnings } = await scrape(seeds, { render: true, routes, ...limits });
    expect(items).toEqual(['read']);
    expect(failures).toMatchObject([
      { message: expect.stringMatching(/tab.click\("#none"\).*renderTimeoutMs/) },
      { message: expect.stringContaining('submit()') },
      { code: 'ERR_HANDLER_TIMEOUT' },
    ]);
    expect(warnings.at(-1)).toMatchObject({ code: 'ERR_INCOMPLETE', url: `${site.url}default` });
  });
});
