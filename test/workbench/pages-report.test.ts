import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { load } from 'cheerio';
import { createCrawler } from 'mannerly';
import { reportOn } from 'mannerly/workbench';
import { describe, expect, it } from 'vitest';
import { describeInChromium, faultsOf, LOOKS } from '../support/chromium.js';
import { crawl, start, until } from '../support/cli.js';
import { links, numbered, onLoopback, robots, scratch, serve } from '../support/site.js';

const MARKUP = '/</script><img/src=x>';
const SUMMARY = { pages: 0, statuses: {}, errors: {}, deferred: 0, earlier: 0, elapsedMs: 0 };

const wordsOf = (html, selector = 'main') => load(html)(selector).text().replace(/\s+/g, ' ');

async function shopReport() {
  const site = await serve({
    '/robots.txt': robots('User-agent: *', 'Crawl-delay: 0.05', 'Disallow: /cart', `Disallow: ${MARKUP}`),
    '/': links('/a', '/cart/1', '/cart/2', MARKUP, 'http://elsewhere.example/'),
    '/a': links(`/gone-${'long'.repeat(50)}`),
  });
  const crawler = createCrawler({ ...onLoopback, out() {} });
  const report = reportOn(crawler);
  return { site, html: await report.html(await crawler.run([site.url])) };
}

/** The report on events that no real crawl would give, or not quickly. */
function reportOnEvents(emitAll, options = {}) {
  const crawler = createCrawler(options);
  const report = reportOn(crawler);
  let now = 0;
  const hop = (host, keptMs, gapMs) => {
    now += keptMs + 10;
    crawler.emit('hop', { url: `https://${host}/`, status: 200, startedAt: now - 10, endedAt: now, gapMs });
  };
  emitAll({ hop, emit: crawler.emit.bind(crawler) });
  return report.html(SUMMARY);
}

describe('gaps', () => {
  it('keeps the one short gap of 100,000, in its figures and in its plot', async () => {
    const html = await reportOnEvents(({ hop }) => {
      for (let i = 0; i <= 100_000; i++) hop(i % 2 ? 'www.a.example' : 'a.example', i === 54_321 ? 997 : 1001, 1000);
    });
    expect(wordsOf(html, 'article')).toMatch(/asked 1 s · least kept 997 ms Gaps shorter than asked: 1 of 100,000/);
    expect(wordsOf(html, 'figcaption')).toContain('tightest of 1,024');
    expect(load(html)('circle.short')).toHaveLength(1);
    expect(html.length).toBeLessThan(20_000);
  });

  it('counts requests that overlap, and leaves robots.txt out', async () => {
    const html = await reportOnEvents(({ hop }) => {
      for (const [keptMs, gapMs] of [[0], [0, 50], [-5, 50], [60, 50]]) hop('a.example', keptMs, gapMs);
    });
    expect(wordsOf(html, 'article')).toMatch(/4 requests .* least kept 0 ms 1 request ran alongside another/);
    expect(wordsOf(html)).not.toMatch(/shorter than asked|Every gap/);
  });
});

it('stays small on 100,000 hosts, and says that it shows a part', async () => {
  const html = await reportOnEvents(({ hop, emit }) => {
    for (let i = 0; i < 100_000; i++) {
      const url = `https://h${i}.example/`;
      hop(`h${i}.example`, 0, 5);
      hop(`h${i}.example`, i === 99_999 ? 6 : 9, 5);
      emit('page', { requestedUrl: url, status: 404 });
      emit('skip', { url, reason: 'robots', rule: { line: 2, pattern: '/' } });
    }
  });
  const words = wordsOf(html);
  expect(words).toContain('The least gap was 6 ms');
  expect(words).toContain('first 200 of 100,000 hosts');
  expect(words).toContain('first 500 of 100,000');
  expect(words).toContain('Other rules of robots.txt99,800');
  expect(html.length).toBeLessThan(500_000);
});

it('says that a worker of a fleet sees only its own requests', async () => {
  const html = await reportOnEvents(() => {}, { state: 'postgres://127.0.0.1/never-opened' });
  expect(wordsOf(html)).toContain('this worker only');
});

describeInChromium('the crawl report', (open) => {
  it('shows outcomes, skips by rule, broken links and gaps', async () => {
    const { site, html } = await shopReport();
    const page = await open(html);
    const rowsOf = (name) => page.getByRole('table', { name }).locator('tbody tr').allInnerTexts();

    expect(await page.innerText('.outcomes')).toMatch(/200 OK\s+2\s+404 Not Found\s+1/);
    expect(await rowsOf('Not fetched')).toEqual([
      expect.stringMatching(/^Disallow: \/cart\s.*line 3\s+2\s.*\/cart\/1/s),
      expect.stringContaining(`Disallow: ${MARKUP}`),
      expect.stringMatching(/^Outside the scope/),
    ]);
    expect(await rowsOf('Broken links')).toEqual([expect.stringMatching(`/gone-.*404 Not Found\\s+${site.origin}/a$`)]);
    expect(await page.innerText('article')).toMatch(/4 requests · asked 50\sms.*Every gap was at least/s);
    expect(await page.locator('circle').count()).toBe(site.gaps.length);
    expect(await page.locator('img, script').count()).toBe(0);
  });

  it('makes no link of a javascript: URL, and no markup of a message', async () => {
    const page = await open(
      await reportOnEvents(({ emit }) => {
        emit('skip', { url: 'javascript:alert(1)', reason: 'invalid' });
        emit('failure', { url: 'https://a.example/" id="x', status: 200, code: 'ERR_HANDLER', message: MARKUP });
      }),
    );
    expect(await page.innerText('main')).toMatch(/javascript:alert\(1\).*Warnings.*<img\/src=x>/s);
    expect(await page.locator('img, #x, a:not([href^=https])').count()).toBe(0);
  });

  it.each(LOOKS)('is accessible and fits: %s', async (_, look) => {
    expect(await faultsOf(await open((await shopReport()).html, look))).toEqual([]);
  });
});

describe('mannerly crawl --report', () => {
  it('is written after Ctrl-C, and again for the run that resumes', async () => {
    const site = await serve({ '/': links(...numbered(20)), '*': links() });
    const path = scratch();
    const args = [site.url, '--state', path('crawl.db'), '--report', path('report.html')];
    const { child, done } = start(['crawl', '--delay', '0.2', ...args]);
    await until(() => site.paths.length >= 2);
    child.kill('SIGINT');
    expect((await done).code).toBe(130);
    expect(wordsOf(readFileSync(path('report.html')))).toContain('stopped before its end');

    expect((await crawl(args)).code).toBe(0);
    expect(wordsOf(readFileSync(path('report.html')))).toMatch(/resumed a crawl.*this run only.*Pages21/);
  });

  it.each(['missing/report.html', '', 'rows.jsonl'])('refuses the path "%s" before any request', async (name) => {
    const [site, path] = [await serve(), scratch()];
    const { code, stderr } = await crawl([site.url, '--out', path('rows.jsonl'), '--report', path(name)]);
    expect([code, site.hits]).toEqual([2, []]);
    expect(stderr).toContain('--report');
  });

  it('leaves nothing behind when the crawl cannot start', async () => {
    const [site, path] = [await serve(), scratch()];
    writeFileSync(path('crawl.db'), 'This is no state.');
    const { code } = await crawl([site.url, '--state', path('crawl.db'), '--report', path('report.html')]);
    expect([code, existsSync(path('report.html'))]).toEqual([2, false]);
  });
});
