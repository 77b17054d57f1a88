import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const parseRows = (lines) => lines.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];
export const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

/** Starts the built command line. With `maxFileKiB`, a write that takes a file past that size fails. */
export function start(args, { input = '', cwd, maxFileKiB } = {}) {
  const limit = maxFileKiB ? ['bash', '-c', `ulimit -f ${maxFileKiB} && exec "$@"`, 'bash'] : [];
  const [program, ...words] = [...limit, process.execPath, CLI, ...args];
  const child = spawn(program, words, { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  child.stdin.end(input);
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      seen[name] += chunk;
    });
  }
  return { child, seen, done: once(child, 'close').then(([code]) => ({ code, ...seen })) };
}

export const crawl = (args, options) => start(['crawl', '--delay', '0', ...args], options).done;
