import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { notes } from './notes.js';
import { html, type Section } from './resource.js';
import { rules } from './rules.js';

export interface DemoSite {
  /** The home page. */
  url: string;
  /** Every request so far, as the server saw it. */
  requests: { path: string; atMs: number }[];
  close(): Promise<void>;
}

const paths: Section = { ...rules, ...notes };
const notFound = { ...html('Not found', '<p><a href="/">Back to the harbour</a>'), status: 404 };

/** Starts a small site on a free loopback port. */
export async function startDemoSite(): Promise<DemoSite> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const requests: DemoSite['requests'] = [];

  server.on('request', (request, response) => {
    const url = new URL(origin + request.url);
    requests.push({ path: url.pathname, atMs: performance.now() });
    const { status = 200, type, body } = paths[url.pathname]?.(url) ?? notFound;
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
  });

  return { url: `${origin}/`, requests, close: () => server[Symbol.asyncDispose]() };
}
