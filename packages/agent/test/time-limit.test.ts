import { expect, it } from 'vitest';
import { endsWithin, interruptible } from '../src/time-limit.js';

const run = (timeMs, work) => endsWithin(timeMs, undefined, async (signal) => interruptible(signal, work));

it('stops work that never lets a timer fire', async () => {
  const spin = () => {
    for (;;);
  };
  expect(await run(20, spin)).toBe(false);
});

it("passes on the work's own error", async () => {
  await expect(run(10_000, () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
});
