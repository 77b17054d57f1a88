import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from '../measure.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const RUNS_PER_ROUND = 10;

export const description = 'the wall time of commands that make no request, against `node -e 0`';

export async function run({ rounds }) {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  writeFileSync(join(folder, 'robots.txt'), 'User-agent: *\nDisallow: /cart\nAllow: /cart/help\n');
  const commands = {
    'node -e 0': ['-e', '0'],
    '--help': [CLI, '--help'],
    'robots check FILE': [CLI, 'robots', 'check', 'robots.txt', '/cart'],
  };
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let run = 0; run < rounds * RUNS_PER_ROUND; run++) {
    for (const [name, args] of Object.entries(commands)) {
      const startedAt = performance.now();
      assert.equal(spawnSync(process.execPath, args, { cwd: folder }).status, 0);
      times[name].push(performance.now() - startedAt);
    }
  }
  rmSync(folder, { recursive: true });
  const row = (ms) => ({ ms: Math.round(ms), ratio: Number((ms / median(times['node -e 0'])).toFixed(2)) });
  console.table(Object.fromEntries(Object.entries(times).map(([name, all]) => [name, row(median(all))])));
}
