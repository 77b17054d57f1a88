import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';

const MANUALS = { 'python3.11-doc': '127.0.0.1', 'postgresql-doc-15': '127.0.0.2' };
/** Each takes two open files: its listener and a kept connection. */
const HOSTS_PER_PROCESS = 5000;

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
export async function serveGenerated({ hosts = 1, ...shape }) {
  const shares = [];
  for (let firstHost = 0; firstHost < hosts; firstHost += HOSTS_PER_PROCESS) {
    shares.push({ ...shape, firstHost, hosts: Math.min(HOSTS_PER_PROCESS, hosts - firstHost) });
  }
  const started = await Promise.all(shares.map((share) => start('generated', [JSON.stringify(share)])));
  return {
    seeds: started.flatMap(({ urls }) => urls),
    async seen() {
      const reports = await Promise.all(started.map(({ server }) => server.send('report') && once(server, 'message')));
      const all = (name) => reports.map(([report]) => report[name]);
      return {
        requests: all('requests').reduce((sum, count) => sum + count),
        first: Math.min(...all('first')),
        last: Math.max(...all('last')),
        leastGapMs: Math.min(...all('leastGapMs')),
      };
    },
    close() {
      for (const { server } of started) server.disconnect();
    },
  };
}
