import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { berths } from './berths.js';
import { members } from './members.js';
import { notes } from './notes.js';
import { html, type Section } from './resource.js';
import { rules } from './rules.js';
import { shop } from './shop.js';

export interface DemoSite {
  /** The home page. */
  url: string;
  /** Every request so far, as the server saw it. */
  requests: { path: string; atMs: number; userAgent: string | undefined }[];
  close(): Promise<void>;
}

// The notes link to none of the other sections, which keeps a crawl from the home page short.
const paths: Section = { ...rules, ...notes, ...shop, ...members, ...berths };
const notFound = { ...html('Not found', '<p><a href="/">Back to the harbour</a>'), status: 404 };

/** Starts a small site on a free loopback port. */
export async function startDemoSite(): Promise<DemoSite> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const requests: DemoSite['requests'] = [];

  server.on('request', async (request, response) => {
    const url = new URL(origin + request.url);
    requests.push({ path: url.pathname, atMs: performance.now(), userAgent: request.headers['user-agent'] });
    const form = request.method === 'POST' ? new URLSearchParams(await text(request).catch(() => '')) : undefined;
    const call = { url, form, cookie: request.headers.cookie ?? '' };
    const { status = 200, headers, type, body } = paths[url.pathname]?.(call) ?? notFound;
    response.writeHead(status, { ...headers, 'content-type': `${type}; charset=utf-8` }).end(body);
  });

  return { url: `${origin}/`, requests, close: () => server[Symbol.asyncDispose]() };
}
