import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65534;

const places = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
];
const binaries = places.find((place) => existsSync(join(place, 'initdb')) && existsSync(join(place, 'postgres')));

export const hasPostgres = binaries !== undefined;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await promisify(server.close).call(server);
  return port;
}

/** A scratch PostgreSQL server on loopback. It refuses to run as root, so root runs it as `nobody`. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-postgres-'));
  const asUser = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (asUser.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program, ...args) =>
    promisify(execFile)(join(binaries, program), ['-D', 'data', ...args], { cwd: folder, ...asUser });
  const port = await freePort();
  const start = () => run('pg_ctl', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k ""`, 'start');
  /** `immediate` is a crash: the server recovers from its log when it starts again. */
  const stop = (mode = 'fast') => run('pg_ctl', '-m', mode, 'stop');

  await run('initdb', '--no-sync', '--auth=trust', '--encoding=UTF8', '--locale=C', '--username=mannerly');
  await start();
  return {
    url: `postgres://mannerly:hunter2@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove() {
      await stop('immediate').catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
