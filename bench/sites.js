import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';

const MANUALS = { 'python3.11-doc': '127.0.0.1', 'postgresql-doc-15': '127.0.0.2' };

export async function start(name, args) {
  const server = fork(new URL(`servers/${name}.js`, import.meta.url), args, { serialization: 'advanced' });
  const [urls] = await once(server, 'message');
  return { server, urls };
}

/** Debian's Python and PostgreSQL manuals, each from a process of its own. */
export async function serveManuals() {
  const started = await Promise.all(
    Object.entries(MANUALS).map(([name, address]) => {
      const folder = `/usr/share/doc/${name}/html`;
      assert(existsSync(folder), `${folder} is missing. On Debian 12: apt-get install ${name}`);
      return start('files', [folder, address]);
    }),
  );
  return {
    seeds: started.map(({ urls }) => `${urls}index.html`),
    close() {
      for (const { server } of started) server.disconnect();
    },
  };
}

/** `shape` is `{ hosts, pages, crawlDelay, latencyMs }`, with `pages` on each host. */
export async function serveGenerated(shape) {
  const { server, urls } = await start('generated', [JSON.stringify(shape)]);
  return {
    seeds: urls,
    async seen() {
      server.send('report');
      return (await once(server, 'message'))[0];
    },
    close: () => server.disconnect(),
  };
}
