import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { START, setUp, stating, useFakeClock } from './harness.js';

useFakeClock();

const HOSTS = 14;
const domainOf = (host) => (host < 9 ? 'big.test' : `small${host % 3}.test`);
const nameOf = (host) => `h${host}.${domainOf(host)}`;

// Round times make events meet in one millisecond, where the order of steps matters most.
const duration = fc.oneof(fc.constantFrom(0, 1, 100, 101, 1000, 1001), fc.nat(3000));
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 6 }, arbitrary);
const plans = fc.record({
  delayMs: fc.constantFrom(0, 100, 1000),
  hostConcurrency: fc.integer({ min: 1, max: 3 }),
  concurrency: fc.constantFrom(1, 3, 6, 100),
  statedGaps: fc.array(fc.constantFrom(0, 0, 0, 500, 4000), { minLength: HOSTS, maxLength: HOSTS }),
  requests: fc.array(
    fc.record({
      host: fc.oneof(fc.nat(HOSTS - 1), fc.nat(HOSTS - 1), fc.constant(0)),
      afterMs: duration,
      takesMs: duration,
      outcome: fc.constantFrom('success', 'success', 'success', 'failure', 'neutral', 'unused'),
      maxWaitMs: fc.constantFrom(2000, 300_000, 300_000),
      background: fc.boolean(),
      isRobots: sometimes(fc.constant(true)),
      pauseMs: sometimes(duration),
      abortMs: sometimes(duration),
      releases: fc.boolean(),
    }),
    { maxLength: 80, size: 'max' },
  ),
});

/** Judges each turn from what the hosts have seen, knowing nothing of the scheduler's own books. */
function watch({ delayMs, hostConcurrency, concurrency, statedGaps }) {
  const broken = [];
  const hosts = statedGaps.map((statedMs, i) => {
    return { statedMs, domain: domainOf(i), open: 0, lastAt: 0, pausedUntil: 0, troubled: false, firstAt: 0 };
  });

  function begin({ host: index, isRobots, outcome }) {
    const host = hosts[index];
    const now = Date.now();
    const check = (rule, holds) => holds || broken.push(`${rule}: ${nameOf(index)} at ${now - START}`);
    const siblings = hosts.filter(({ domain }) => domain === host.domain);
    const isPage = !isRobots && outcome !== 'unused';
    const gapMs = Math.max(delayMs, host.statedMs, host.troubled ? 1000 : 0);
    host.open++;
    check('concurrency', hosts.reduce((sum, { open }) => sum + open, 0) <= concurrency);
    check('open hosts', siblings.filter(({ open }) => open > 0).length <= 4);
    check('host concurrency', host.open <= (isPage && host.statedMs ? 1 : hostConcurrency));
    if (outcome !== 'unused') host.firstAt ||= now;
    check('first contacts', siblings.filter(({ firstAt }) => now - firstAt <= 1000).length <= 4);
    check('pause', now > host.pausedUntil);
    if (isPage && gapMs > 0) check('gap', now - host.lastAt > gapMs);
    if (isPage) host.lastAt = now;
    return { host, isPage };
  }

  return { broken, begin };
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function simulate(plan) {
  vi.setSystemTime(START);
  const { requests, statedGaps, ...options } = plan;
  const { scheduler, turn } = setUp(options);
  const { broken, begin } = watch(plan);
  let answered = 0;

  async function send(request) {
    const { host: index, afterMs, takesMs, outcome, maxWaitMs, background, isRobots, pauseMs, abortMs } = request;
    await sleep(afterMs);
    const controller = new AbortController();
    if (abortMs !== undefined) setTimeout(() => controller.abort('aborted'), abortMs);
    const timing = isRobots ? undefined : stating(statedGaps[index]);
    const answer = await turn(nameOf(index), { timing, maxWaitMs, background, signal: controller.signal }).catch(
      (reason) => void expect(reason).toBe('aborted'),
    );
    if (answer?.kind === 'deferred') expect(answer.untilMs - Date.now()).toBeGreaterThan(maxWaitMs);
    if (answer?.kind === 'turn') {
      const { host, isPage } = begin(request);
      await sleep(takesMs);
      if (pauseMs) {
        host.pausedUntil = Math.max(host.pausedUntil, Date.now() + pauseMs);
        await answer.pause(pauseMs);
      }
      host.open--;
      if (isPage) host.lastAt = Date.now();
      if (isPage && outcome !== 'neutral') host.troubled = outcome === 'failure' && plan.hostConcurrency === 1;
      answer.end(outcome);
    }
    if (request.releases) await scheduler.release(nameOf(index));
    answered++;
  }

  const errors = [];
  for (const request of requests) send(request).catch((error) => errors.push(error));
  await vi.runAllTimersAsync();
  expect({ broken, errors, answered }).toEqual({ broken: [], errors: [], answered: requests.length });
  expect(scheduler.spareSlots).toBe(plan.concurrency);
}

it('breaks no gap, pause or cap, and answers every request', async () => {
  await fc.assert(fc.asyncProperty(plans, simulate), { seed: 1, numRuns: 300 });
});
