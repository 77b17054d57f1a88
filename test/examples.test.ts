import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { startDemoSite } from '../examples/demo-site/server.js';
import { scratch } from './support/site.js';

function runExample(name, args = [], env = {}) {
  const options = { env: { ...process.env, ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, ['--import', 'tsx', `examples/${name}`, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function demoSite() {
  const site = await startDemoSite();
  onTestFinished(site.close);
  return site;
}

it('demo.ts shows a Disallow, a Crawl-delay and a sitemap obeyed', async () => {
  const { code, stdout } = await runExample('demo.ts');
  expect(code).toBe(0);
  expect(stdout).toMatch(/skipped +\/office\/logbook .*line 2/);
  expect(stdout).toMatch(/200 +\/wrecks .*found in the sitemap/);

  const requests = [...stdout.matchAll(/([\d.]+) s {2}GET (\S+)/g)].slice(1);
  const paths = requests.map(([, , path]) => path);
  expect(paths.sort()).toEqual(['/', '/chart', '/lights', '/sitemap.xml', '/tides', '/wrecks']);
  const gaps = requests.slice(1).map(([, seconds], index) => seconds - requests[index][1]);
  // The times are printed to a hundredth of a second.
  expect(Math.min(...gaps)).toBeGreaterThan(0.48);
});

it('titles.ts prints each title', async () => {
  const site = await demoSite();
  const { code, stdout } = await runExample('titles.ts', [site.url]);
  expect(code).toBe(0);
  expect(stdout).toContain(`${site.url}tides Tide tables\n`);
  expect(stdout).toContain(`${site.url}wrecks Wrecks of the outer bank\n`);
});

it('broken-links.ts names each broken link and where it is', async () => {
  const site = await demoSite();
  const { code, stdout, stderr } = await runExample('broken-links.ts', [site.url]);
  expect(code).toBe(1);
  expect(stdout).toMatch(new RegExp(`^404 ${site.url}chart \\(from ${site.url}lights\\S*\\)\n$`));
  expect(stderr).toContain(`${site.url}office/logbook`);
});

it('shop.ts writes each product of each page to CSV', async () => {
  const [site, out] = [await demoSite(), scratch()('products.csv')];
  const { code, stdout } = await runExample('shop.ts', [`${site.url}shop/`, out]);
  expect([code, stdout]).toEqual([0, `3 products are in ${out}\n`]);
  expect(readFileSync(out, 'utf8').trim().split(/\r?\n/).sort()).toEqual(
    [
      `Brass lamp,48,${site.url}shop/lamp`,
      `Oilskin coat,120,${site.url}shop/coat`,
      `"Rope, 20 m",14.5,${site.url}shop/rope`,
      'name,price,url',
    ].sort(),
  );
});

it.each([
  ['spring-tide', { code: 0, stdout: '{"berth":"A1","boat":"Petrel"}\n{"berth":"A2","boat":"Marigold"}\n' }],
  ['neap-tide', { code: 1, stdout: '', stderr: expect.stringContaining('The login failed') }],
])('login.ts with the password %s', async (password, result) => {
  const site = await demoSite();
  const env = { SITE_USER: 'skipper', SITE_PASSWORD: password };
  expect(await runExample('login.ts', [`${site.url}members/`], env)).toMatchObject(result);
});

it('json-api.ts pages through an API', async () => {
  const site = await demoSite();
  const { code, stdout } = await runExample('json-api.ts', [`${site.url}api/products`]);
  expect(code).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual(['rope', 'lamp', 'coat']);
});
