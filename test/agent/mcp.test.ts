import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { parseRows, until } from '../support/cli.js';
import { links, numbered, robots, serve } from '../support/site.js';
import { article } from './pages.js';

const argsFor = (site) => ['dist/cli.js', 'mcp', '--delay', '0', '--private-origin', site.origin];

async function connect(site, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [...argsFor(site), ...flags] }));
  onTestFinished(() => client.close());
  async function call(name, input, options) {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    return { text: content[0].text, isError };
  }
  return { client, call };
}

const harbour = () =>
  serve({
    '/robots.txt': robots('User-agent: TideBot', 'Disallow: /office'),
    '/': article('Harbour', '<p>See the <a href="/tides">tides</a> and the <a href="/office">office</a>.</p>'),
    '/tides': article('Tides'),
  });

it('the official client drives all four tools through one door', async () => {
  const site = await harbour();
  const { client, call } = await connect(site, '--user-agent', 'TideBot/1.0');
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['fetch', 'crawl', 'map', 'check_robots']);

  expect((await call('fetch', { url: `${site.url}tides` })).text).toContain('All about Tides.');
  expect((await call('check_robots', { url: `${site.url}office` })).text).toContain('Disallowed for TideBot');
  expect((await call('map', { url: site.url })).text).toContain(`${site.url}tides Tides`);
  const steps = [];
  const crawled = await call('crawl', { url: site.url }, { onprogress: ({ progress }) => steps.push(progress) });
  expect(crawled.text).toMatch(/Pages read: 2\. Refused or failed: 1\..*# Harbour.*# Tides/s);
  expect(steps).toEqual([1, 2]);

  expect(site.hits.filter(({ path }) => path === '/robots.txt')).toHaveLength(1);
  expect(new Set(site.hits.map(({ headers }) => headers['user-agent']))).toEqual(new Set(['TideBot/1.0']));
});

it('answers bad calls with errors, and the next call works', async () => {
  const [site, other] = [await harbour(), await serve()];
  const { call } = await connect(site);
  const inputs = [
    {},
    { url: 'tides' },
    { url: `${site.url}lost` },
    { url: other.url },
    { url: other.url, allowPrivate: true },
  ];
  for (const input of inputs) expect((await call('fetch', input)).isError).toBe(true);
  expect(other.hits).toEqual([]);
  expect((await call('fetch', { url: site.url })).isError).toBe(false);
});

it('a cancelled crawl sends nothing more', async () => {
  const site = await serve({ '*': links(...numbered(40)) });
  const { call } = await connect(site, '--delay', '0.2');
  const control = new AbortController();
  const options = { signal: control.signal, onprogress: () => control.abort() };
  await expect(call('crawl', { url: site.url, maxPages: 40 }, options)).rejects.toThrow();
  await call('fetch', { url: `${site.url}after` });
  await sleep(700);
  expect(site.paths.at(-1)).toBe('/after');
});

it('writes only protocol messages, answers broken JSON, and ends with its input even in a call', async () => {
  const site = await serve({ '/': () => {} });
  const child = spawn(process.execPath, argsFor(site));
  onTestFinished(() => child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (chunk) => {
    stdout += chunk;
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  child.stdin.write('{"jsonrpc": broken\n');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  send({ id: 1, method: 'initialize', params });
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name: 'fetch', arguments: { url: site.url } } });
  await until(() => site.paths.length > 0);
  child.stdin.end();
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(parseRows(stdout).map(({ error, result }) => error?.code ?? result.serverInfo.name)).toEqual([
    -32700,
    'mannerly',
  ]);
});
