import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it('examples/agent.ts answers from one page, and is refused another', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'examples/agent.ts']);
  expect(stdout).toContain('line 2, Disallow: /office/');
  expect(stdout).toContain('agent: High water is at 06:12 and 18:37. The site keeps its logbook closed to me.');
});
