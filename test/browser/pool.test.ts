import { crawl } from 'mannerly';
import { expect, it } from 'vitest';
import { scrape } from '../scrape/scrape.js';
import { start, until } from '../support/cli.js';
import { runProgram } from '../support/program.js';
import { numbered, onLoopback, serve, text } from '../support/site.js';
import { app, descendantsOf, describeRendering, processes, render, shown } from './support.js';

const mine = () => descendantsOf(process.pid);
const browsers = () => mine().filter(({ ppid }) => ppid === process.pid);
const renderers = () => mine().filter(({ command }) => command.includes('--type=renderer'));

/** A module hook under which playwright-core is not installed. */
const WITHOUT_PLAYWRIGHT = `export const resolve = (name, context, next) =>
  next(name === 'playwright-core' ? 'playwright-core-absent' : name, context);`;

it('needs playwright-core only to render, and says how to install it before any request', async () => {
  const site = await serve({ '/': app('') });
  const output = await runProgram(`
    (await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(WITHOUT_PLAYWRIGHT)}`)});
    const run = (render) => createCrawler({ ...onLoopback, render, out() {} }).run('${site.url}');
    await run(true).catch((error) => console.log(error.code, error.message));
    await run(false);`);
  expect(output).toMatch(/^ERR_NO_BROWSER .*npm install playwright-core$/);
  expect(site.hits.map(({ path }) => path)).toEqual(['/robots.txt', '/']);
});

describeRendering('the browsers', () => {
  it('are no more than renderConcurrency, never swap pages, and end with the crawl', async () => {
    const counts = [];
    const site = await serve({
      '*': app(`show(await get('/who'))`),
      '/who': ({ headers }) => {
        counts.push(browsers().length);
        return { ...text(headers.host), afterMs: 100 * (counts.length % 3) };
      },
    });
    const seeds = numbered(6, 'site').map((name) => site.at(`${name}.test`));
    const routes = { default: ({ page, emit }) => emit(`http://${shown(page)}/` === page.url) };
    const { items } = await scrape(seeds, { render: true, renderConcurrency: 2, handlerConcurrency: 1, routes });
    expect(items).toEqual(seeds.map(() => true));
    expect(Math.max(...counts)).toBe(2);
    expect(mine()).toEqual([]);
  });

  it.each([
    ['page', renderers],
    ['browser', browsers],
  ])('try a page again when its %s dies', async (_name, victims) => {
    const site = await serve({
      '/': app(`show(await get('/data'))`),
      '/data': ({ nth }) => {
        if (nth > 0) return text('second try');
        for (const { pid } of victims()) process.kill(pid, 'SIGKILL');
      },
    });
    const { pages } = await render(site.url, { renderConcurrency: 1 });
    expect(pages.map(shown)).toEqual([['second try']]);
  });

  it.each([
    ['never yields', 'for (;;);', () => {}],
    ['freezes its browser', `get('/freeze')`, () => process.kill(browsers()[0].pid, 'SIGSTOP')],
  ])('lose only the page that %s', async (_name, code, freeze) => {
    const site = await serve({ '/a': app(code), '/b': app(`show('fine')`), '/freeze': () => void freeze() });
    const { pages } = await render([`${site.url}a`, `${site.url}b`], { renderConcurrency: 1, renderTimeoutMs: 3000 });
    expect(pages.map((page) => page.error?.code ?? shown(page))).toEqual(['ERR_RENDER', ['fine']]);
    expect(mine()).toEqual([]);
  });

  it('end when the crawl is aborted in the middle of a page', async () => {
    const ending = new AbortController();
    const site = await serve({ '*': app(`get('/abort')`), '/abort': () => ending.abort() });
    const seeds = numbered(3, 'site').map((name) => site.at(`${name}.test`));
    const pages = crawl(seeds, { ...onLoopback, render: true, renderConcurrency: 1, signal: ending.signal });
    await expect(pages[Symbol.asyncIterator]().next()).rejects.toMatchObject({ name: 'AbortError' });
    expect(mine()).toEqual([]);
  });

  it('end when the process is killed', async () => {
    const site = await serve({ '/': app(`get('/never'); await get('/go'); for (;;);`), '/never': () => {} });
    const { child } = start(['crawl', site.url, '--render', 'auto']);
    await until(() => site.paths.includes('/go'));
    const pids = descendantsOf(child.pid).map(({ pid }) => pid);
    expect(pids.length).toBeGreaterThan(1);
    child.kill('SIGKILL');
    await until(() => !processes().some(({ pid }) => pids.includes(pid)));
  });

  it('are named by their flags in the notes of a page that is read', async () => {
    const site = await serve({ '/': app(`show('Berth 7'); get('/silent')`), '/silent': () => {} });
    const { stdout } = await start(['read', '--render', '--render-timeout', '1.5', '--json', site.url]).done;
    const { notes, incomplete } = JSON.parse(stdout);
    for (const said of [notes[0], incomplete.message]) expect(said).toContain('--render-timeout sets');
  });

  it('let a process that has read a page exit', async () => {
    const site = await serve({ '/': app(`show('Berth 7')`) });
    const { code, stdout } = await start(['read', '--render', site.url]).done;
    expect([code, stdout]).toEqual([0, expect.stringContaining('Berth 7')]);
  });
});
