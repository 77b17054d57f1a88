import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Runs one of crawlers/ on a job in a new process. The cost is that whole process's, start-up included. */
export async function measure(crawler, job, execArgv) {
  const startedAt = performance.now();
  const child = fork(new URL('measured-process.js', import.meta.url), [crawler], execArgv && { execArgv });
  let result;
  child.on('message', (message) => {
    result = message;
  });
  child.send(job);
  const [code] = await once(child, 'close');
  if (code !== 0 || !result) throw new Error(`${crawler} ended without a result (exit code ${code}).`);
  return { ...result, wallSeconds: (performance.now() - startedAt) / 1000 };
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
