import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

export const html = (body, headers = {}) => ({ body, headers: { 'content-type': 'text/html', ...headers } });
export const text = (body, headers = {}) => ({ body, headers: { 'content-type': 'text/plain', ...headers } });
export const links = (...hrefs) =>
  html(`<title>Page</title>${hrefs.map((href) => `<a href="${href}">x</a>`).join('')}`);
export const status = (code, headers = {}) => ({ status: code, headers });
export const redirect = (location, code = 302, headers = {}) => status(code, { location, ...headers });
export const robots = (...lines) => text(lines.join('\n'));
export const numbered = (count, prefix = '/p') => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/**
 * A loopback site that lasts for one test and remembers every request.
 * `routes` maps a path with its query, or `*`, to a reply `{ status, headers, body, afterMs }`, or to a function of
 * the hit that returns one, or nothing if it answers by itself. /robots.txt is a 404 unless it has a route.
 */
export async function serve(routes = {}, { create = createServer, scheme = 'http', address = '127.0.0.1' } = {}) {
  const hits = [];
  const server = create(async (request, response) => {
    const { url: path, method, headers } = request;
    const nth = hits.filter((hit) => hit.path === path).length;
    const hit = { path, method, headers, nth, request, response, body: '', start: performance.now(), end: Infinity };
    hits.push(hit);
    if (method !== 'GET') hit.body = await readText(request);
    const route = site.routes[path] ?? (path === '/robots.txt' ? undefined : site.routes['*']) ?? status(404);
    const reply = typeof route === 'function' ? await route(hit) : route;
    if (!reply) return;
    if (reply.afterMs) await sleep(reply.afterMs);
    hit.end = performance.now();
    response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await once(server.listen(0, address), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });

  const { port } = server.address();
  const origin = `${scheme}://${address}:${port}`;
  const site = {
    server,
    port,
    origin,
    url: `${origin}/`,
    routes: typeof routes === 'function' ? routes(origin) : routes,
    hits,
    /** The site under another name, for a crawl that uses `onLoopback`. */
    at: (hostname, path = '/') => `${scheme}://${hostname}:${port}${path}`,
    /** Every hit but those for robots.txt. */
    get pageHits() {
      return hits.filter((hit) => hit.path !== '/robots.txt');
    },
    get paths() {
      return site.pageHits.map((hit) => hit.path);
    },
    /** From the end of each answer to the start of the next request. Negative where two overlap. */
    get gaps() {
      return site.pageHits.slice(1).map((hit, i) => hit.start - site.pageHits[i].end);
    },
    openSockets: () => new Promise((resolve) => server.getConnections((_error, count) => resolve(count))),
  };
  return site;
}

/** Options that let a crawl reach the test's sites under any name, with no delay of its own. */
export const onLoopback = { allowPrivate: true, delayMs: 0, resolver: async () => ['127.0.0.1'] };

/** A folder that lasts for one test. The function that is returned gives paths in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '') => join(folder, name);
}
