import { createFetch } from 'mannerly';
import { read, StatusError } from 'mannerly/agent';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { onLoopback, redirect, robots, serve, status, text } from '../support/site.js';
import { article, longText, markdown } from './pages.js';

const own = (options = {}) => ({ fetch: createFetch({ ...onLoopback, ...options }) });

it('gives the main content under its final URL, and asks for Markdown first', async () => {
  const site = await serve({
    '/old': redirect('/docs/tides'),
    '/docs/tides': article('Tides', '<p>See <a href="neap">neaps</a>.</p>', { 'content-signal': 'ai-train=no' }),
  });
  const page = await read(`${site.url}old`, own());
  expect(page).toMatchObject({ url: `${site.url}docs/tides`, title: 'Tides', lang: 'en', part: 1, parts: 1 });
  expect(page.markdown).toContain(`[neaps](${site.url}docs/neap)`);
  expect(page.signals).toEqual({ aiTrain: false });
  expect(site.pageHits.map(({ headers }) => headers.accept.split(',')[0])).toEqual(['text/markdown', 'text/markdown']);
});

it.each([
  ['a 404 behind a redirect', redirect('/missing'), { code: 'ERR_STATUS', status: 404 }],
  ['a 402', status(402, { 'crawler-price': 'USD 0.02' }), { price: 'USD 0.02', message: /USD 0.02/ }],
  ['a 503', status(503, { 'retry-after': '9' }), { status: 503, retryAfter: '9' }],
  ['a redirect to a closed path', redirect('/closed'), { code: 'ERR_ROBOTS_DISALLOWED', rule: { line: 2 } }],
  ['a reservation', text('x', { 'content-signal': 'ai-input=no' }), { code: 'ERR_RESERVED', purpose: 'ai-input' }],
])('%s is an error', async (_name, answer, error) => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Disallow: /closed'), '/': answer });
  const thrown = await read(site.url, own()).catch((cause) => cause);
  expect(thrown).toMatchObject({ ...error, message: expect.stringMatching(error.message ?? '') });
  expect(thrown instanceof StatusError).toBe(thrown.code === 'ERR_STATUS');
});

it('names another type without waiting for its body', async () => {
  const stalled = ({ response }) =>
    void response.writeHead(200, { 'content-type': 'video/mp4', 'content-length': 9e6 }).write('x');
  const site = await serve({ '/': stalled });
  const error = { code: 'ERR_UNSUPPORTED_TYPE', message: expect.stringContaining('video/mp4') };
  await expect(read(site.url, own())).rejects.toMatchObject(error);
});

it("takes the purpose from the call, else from the fetch's own", async () => {
  const site = await serve({ '/': text('words', { 'content-signal': 'ai-input=no' }) });
  const forSearch = own({ purpose: 'search' });
  expect((await read(site.url, forSearch)).markdown).toContain('words');
  await expect(read(site.url, { ...forSearch, purpose: 'ai-input' })).rejects.toMatchObject({ code: 'ERR_RESERVED' });
});

it.each([
  ['example.com', {}, 'ERR_INVALID_URL'],
  ['file:///notes.txt', {}, 'ERR_INVALID_URL'],
  [undefined, {}, 'ERR_ADDRESS_REFUSED'],
  [undefined, { part: 0 }, 'ERR_INVALID_OPTION'],
  [undefined, { fetch }, 'ERR_INVALID_OPTION'],
  [undefined, { ...own(), userAgent: 'Other/1' }, 'ERR_INVALID_OPTION'],
])('refuses %s with %o before any request', async (url, options, code) => {
  const site = await serve();
  await expect(read(url ?? site.url, options)).rejects.toMatchObject({ code });
  expect(site.hits).toEqual([]);
});

it('shares a door between calls with equal options, however they are written', async () => {
  const site = await serve({ '*': text('words') });
  const spellings = [
    { allowPrivate: [site.origin], delayMs: 100 },
    { delayMs: 100, allowPrivate: [site.url], engine: 'polite', purpose: 'search' },
    { delayMs: 100, allowPrivate: [site.origin], maxWaitMs: 5000, userAgent: undefined },
  ];
  await Promise.all(spellings.map((options, i) => read(`${site.url}${i}`, options)));
  expect(site.hits).toHaveLength(4);
  expect(Math.min(...site.gaps)).toBeGreaterThan(95);
});

it('refuses at once a turn that is over 20 s off', async () => {
  const site = await serve({ '/robots.txt': robots('User-agent: *', 'Crawl-delay: 25'), '*': text('words') });
  const options = own();
  await read(site.url, options).catch(() => {});
  await expect(read(site.url, options)).rejects.toMatchObject({ code: 'ERR_DEFERRED', notBefore: expect.any(Date) });
});

describe('parts', () => {
  const maxChars = 700;

  it('join to the whole, for one request', async () => {
    const site = await serve({ '/': markdown(longText()) });
    const options = own();
    const whole = await read(site.url, options);
    const first = await read(site.url, { ...options, maxChars });
    const rest = await Promise.all([2, 3].map((part) => read(site.url, { ...options, maxChars, part })));
    expect([whole.parts, first.parts, site.paths.length]).toEqual([1, 3, 2]);
    expect([first, ...rest].map((each) => each.markdown).join('')).toBe(whole.markdown);
    expect(first.outline.map(({ part }) => part)).toEqual([1, 1, 2, 2, 3, 3]);
    await expect(read(site.url, { ...options, maxChars, part: 4 })).rejects.toThrow('the last part is 3');
  });

  it.each([
    ['other headers', (options) => ({ ...options, headers: { authorization: 'Bearer other' } })],
    ['no headers', ({ fetch }) => ({ fetch })],
    ['another door', (options) => ({ ...options, ...own() })],
    ['another purpose', (options) => ({ ...options, purpose: 'search' })],
  ])('are not served to a call with %s', async (_name, change) => {
    const site = await serve({ '/': ({ nth }) => markdown(longText(nth === 0 ? 'mine' : 'open')) });
    const options = { ...own(), headers: { authorization: 'Bearer mine' } };
    await read(site.url, { ...options, maxChars });
    expect((await read(site.url, { ...change(options), maxChars, part: 2 })).markdown).toContain('open');
    expect((await read(site.url, { ...options, maxChars, part: 2 })).markdown).toContain('mine');
  });

  it.each([
    ['a password in the URL', (site) => `${site.url.replace('//', '//me:secret@')}account`],
    ['a link that sets a cookie', (site) => `${site.url}magic`],
  ])('of a page opened by %s stay with that URL', async (_name, opener) => {
    const site = await serve({
      '/magic': redirect('/account', 302, { 'set-cookie': 'in=1' }),
      '/account': ({ headers }) => markdown(longText(headers.cookie || headers.authorization ? 'mine' : 'open')),
    });
    const options = { ...own(), maxChars };
    const page = await read(opener(site), options);
    expect(page.markdown).toContain('mine');
    expect(JSON.stringify(page)).not.toContain('secret');
    expect((await read(page.url, { ...options, part: 2 })).markdown).toContain('open');
  });

  it('are fetched again after ten minutes', async () => {
    const site = await serve({ '/': markdown(longText()) });
    const options = { ...own(), maxChars };
    await read(site.url, options);
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 601_000);
    onTestFinished(() => clock.mockRestore());
    await new Promise((resolve) => setTimeout(resolve, 5));
    await read(site.url, { ...options, part: 2 });
    expect(site.paths).toHaveLength(2);
  });
});
