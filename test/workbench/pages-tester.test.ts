import { readFileSync } from 'node:fs';
import { BOTS } from 'mannerly/robots';
import { testerPage } from 'mannerly/workbench';
import { expect, it } from 'vitest';
import { describeInChromium, faultsOf, LOOKS } from '../support/chromium.js';

const origin = 'https://shop.example';
const robots = 'User-agent: *\nDisallow: /cart/\nAllow: /cart/help\n\nUser-agent: GPTBot\nDisallow: /\n';
const urls = ['/', '/cart/help', `${origin}/blog/tides`];
const FLAWED = 'User-agent: *\nDissalow: /cart/\nDisallow: /#\nDisallow: /*?sort=\nSitemap: /map.xml\n';

const soon = (read) => expect.poll(read, { timeout: 15_000 });
const textOf = (page, selector) => soon(() => page.locator(selector).allTextContents().then(String));
const cellsOf = (page, bot) => page.locator(`tr:has(> th:text-is("${bot}")) td`);
const verdictsOf = (page, bot) => soon(() => cellsOf(page, bot).allTextContents());

async function typeAtStart(page, text) {
  await page.getByRole('textbox', { name: 'robots.txt' }).press('Control+Home');
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  return readFileSync(await download.path());
}

it.each([
  ['robots', {}],
  ['origin', { robots, origin: 'javascript:alert(1)' }],
  ['urls', { robots, urls: '/cart' }],
])('refuses a bad `%s`', async (name, options) => {
  await expect(testerPage(options)).rejects.toMatchObject({
    code: 'ERR_INVALID_OPTION',
    message: expect.stringContaining(name),
  });
});

describeInChromium('the tester page', (open) => {
  const openTester = async (options, look?) => {
    const page = await open(await testerPage({ origin, robots, urls, ...options }), look);
    await textOf(page, '#status').toContain('Live file');
    return page;
  };

  it('opens with a verdict for each bot and URL', async () => {
    const page = await openTester({});
    await verdictsOf(page, 'Googlebot').toEqual(['allowed', 'allowed', 'allowed']);
    await verdictsOf(page, 'GPTBot').toEqual(['blocked', 'blocked', 'blocked']);
    expect(await page.locator('#grid td').count()).toBe(BOTS.length * urls.length);
  });

  it('suggests paths from the file when it is given none', async () => {
    const page = await openTester({ urls: undefined });
    expect(await page.inputValue('#urls')).toBe('/\n/cart/\n/cart/help');
  });

  it('shows what an edit changes, downloads it and takes it back', async () => {
    const page = await openTester({});
    await typeAtStart(page, '\nDisallow: /blog/\nCrawl-delay: 5');
    await verdictsOf(page, 'Googlebot').toEqual(['allowed', 'allowed', 'now blocked']);
    await textOf(page, '#changes li').toMatch(/^Closes \/blog\/ .*line 2.*Pace .*is now 5 s between requests/);
    expect(String(await downloaded(page))).toBe(robots.replace('*', '*\nDisallow: /blog/\nCrawl-delay: 5'));

    await page.getByText('Back to live').click();
    await verdictsOf(page, 'Googlebot').toEqual(['allowed', 'allowed', 'allowed']);
    await textOf(page, '#changes').toContain('this is the live file');
  });

  it('finds no change in a comment', async () => {
    const page = await openTester({});
    await typeAtStart(page, ' # everyone');
    await textOf(page, '#changes').toContain('means the same');
  });

  it('finds the change in a typo that only strict engines mind', async () => {
    const page = await openTester({ robots: 'User-agent: *\nDissalow: /blog/' });
    await typeAtStart(page, '\nDisallow: /blog/');
    await textOf(page, '#changes').toMatch(/rfc9309.*Closes \/blog\//);
  });

  it('puts a finding under its line, and leads there from the list', async () => {
    const page = await openTester({ robots: FLAWED });
    const noteOf = (line) => getComputedStyle(line, '::after').content;
    const note = () => page.locator('.cm-line', { hasText: 'Sitemap' }).evaluate(noteOf);
    await soon(note).toMatch(/^"(Error|Warning): /);
    await page.getByRole('button', { name: 'Line 5' }).press('Enter');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.type(`Sitemap: ${origin}/map.xml`);
    await textOf(page, '#findings button').not.toContain('Line 5');
    expect(await note()).toBe('none');
  });

  it('moves and types through lines that have findings as through any others', async () => {
    const page = await openTester({ robots: FLAWED });
    await typeAtStart(page, ' ');
    for (let line = 2; line <= 5; line++) {
      for (const key of ['ArrowDown', 'End', 'Space']) await page.keyboard.press(key);
    }
    expect(String(await downloaded(page))).toBe(FLAWED.replaceAll('\n', ' \n'));
  });

  it('highlights the deciding line by keyboard alone', async () => {
    const page = await openTester({});
    await page.focus('#urls');
    for (const key of ['Tab', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
    await textOf(page, '#reason').toMatch(/^Googlebot-Image may fetch \/cart\/help\nLine 3 decides.*beats line 2/);
    await textOf(page, '.deciding').toBe('Allow: /cart/help');
  });

  it('lets Tab out of the editor', async () => {
    const page = await openTester({});
    await page.getByRole('textbox', { name: 'robots.txt' }).press('Tab');
    expect(await page.locator('#editor :focus').count()).toBe(0);
  });

  it('says which URLs it leaves out', async () => {
    const page = await openTester({});
    await page.fill('#urls', 'cart\nhttps://other.example/\n/cart/x');
    await verdictsOf(page, 'Googlebot').toEqual(['blocked']);
    await textOf(page, '#url-notes').toMatch(/“cart” is left out.*\n.*governs only https:\/\/shop.example/);
    await page.fill('#urls', '');
    await textOf(page, '#reason').toContain('Add a URL');
    await page.fill('#urls', Array.from({ length: 60 }, (_, i) => `/p${i}`).join('\n'));
    await textOf(page, '#url-notes').toContain('first 50 of 60');
    await verdictsOf(page, 'Googlebot').toHaveLength(50);
  });

  it.each([
    ['a byte order mark and CRLF', Buffer.from('\ufeffUser-agent: *\r\nDisallow: /caf\r\n')],
    ['Latin-1', Buffer.from('User-agent: *\nDisallow: /café\n', 'latin1')],
  ])('judges and saves the very bytes of a file with %s', async (_, bytes) => {
    const page = await openTester({ robots: bytes, urls: ['/caf%E9'] });
    await verdictsOf(page, 'Googlebot').toEqual(['blocked']);
    expect(await downloaded(page)).toEqual(bytes);
  });

  it("keeps a site's text as text", async () => {
    const markup = '/</script><!--<script><img/src=x/onerror=alert(1)>';
    const page = await openTester({ robots: `User-agent: *\nDisallow: ${markup}\n${markup}`, urls: [markup] });
    await textOf(page, '.deciding').toBe(`Disallow: ${markup}`);
    await textOf(page, '#reason').toContain(`Disallow: ${markup}`);
    await typeAtStart(page, '\nSitemap: javascript:alert(1)');
    await textOf(page, '#changes').toContain('javascript:alert(1)');
    expect(await page.locator('img, a').count()).toBe(0);
  });

  it('draws only the lines in view of 500 KiB, and scrolls to the one that decides', async () => {
    const rules = Array.from({ length: 20_000 }, (_, i) => `Disallow: /shelves/${i}/\n`).join('');
    const page = await openTester({ robots: `User-agent: *\n${rules}`, urls: ['/new/', '/shelves/15000/'] });
    await typeAtStart(page, '\nDisallow: /new/');
    await verdictsOf(page, 'Googlebot').toEqual(['now blocked', 'blocked']);
    await cellsOf(page, 'Googlebot').last().click();
    await textOf(page, '.deciding').toBe('Disallow: /shelves/15000/');
    expect(await page.locator('.cm-line').count()).toBeLessThan(300);
  });

  it.each(LOOKS)('is accessible and fits: %s', async (_, look) => {
    const page = await openTester({ robots: FLAWED, urls: [...urls, `/${'long'.repeat(99)}`] }, look);
    await typeAtStart(page, '\nAllow: /blog/');
    await textOf(page, '#changes').toContain('Opens /blog/');
    expect(await faultsOf(page)).toEqual([]);
  });
});
