import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { scratch } from './site.js';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** No name or address resolves, so that neither Chromium nor a page can contact anything. */
const OFFLINE = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
];

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const LOOKS = ['light', 'dark'].flatMap((colorScheme) => [
  [`desktop, ${colorScheme}`, { colorScheme }],
  [`phone, ${colorScheme}`, { colorScheme, ...PHONE }],
]);

/**
 * A suite that is given `open(html, contextOptions)`, which shows the HTML from a file. A test fails if its page
 * throws, breaks its own security policy or asks for anything.
 */
export function describeInChromium(name, defineTests) {
  if (!executablePath) process.stderr.write(`Skipping "${name}": there is no chromium on PATH.\n`);
  describe.skipIf(!executablePath)(name, () => {
    let browser: Awaited<ReturnType<typeof chromium.launch>>;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: OFFLINE });
    }, 60_000);
    afterAll(() => browser?.close(), 60_000);

    defineTests(async (html, contextOptions = {}) => {
      const file = scratch()('page.html');
      writeFileSync(file, html);
      const page = await browser.newPage(contextOptions);
      const mishaps = [];
      page.on('pageerror', (error) => mishaps.push(error.message));
      page.on('console', (message) => message.type() === 'error' && mishaps.push(message.text()));
      page.on('request', (request) => /^(file|blob):/.test(request.url()) || mishaps.push(request.url()));
      onTestFinished(async () => {
        await page.close();
        expect(mishaps).toEqual([]);
      });
      await page.goto(pathToFileURL(file).href);
      return page;
    });
  });
}

/** What axe finds wrong with a page's accessibility, and whether the page is wider than its window. */
export async function faultsOf(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ preload: false })');
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const width = await page.evaluate('document.documentElement.scrollWidth');
  return width > page.viewportSize().width ? [...faults, `${width} pixels wide`] : faults;
}
