import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const root = new URL('../../', import.meta.url);

/**
 * Runs `body` in a process of its own, with the public functions, `onLoopback` and `gc` at hand, and gives what it
 * prints. It rejects if the process crashes, or if something keeps it alive.
 */
export async function runProgram(body) {
  const source = `
    import { crawl, createCrawler, createFetch } from '${new URL('api/index.ts', root)}';
    const onLoopback = { allowPrivate: true, delayMs: 0, resolver: async () => ['127.0.0.1'] };
    ${body}`;
  const flags = ['--expose-gc', '--import', 'tsx', '--input-type=module', '--eval', source];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, flags, {
    cwd: fileURLToPath(root),
    timeout: 25_000,
  });
  return (stdout + stderr).trim();
}
