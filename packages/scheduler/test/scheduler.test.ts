import { hostName, memoryRecords, registrableDomain } from '@mannerly/scheduler';
import { describe, expect, it, vi } from 'vitest';
import { finish, pass, START, setUp, stating, times, useFakeClock } from './harness.js';

useFakeClock();

describe('the line', () => {
  it('serves direct callers before a crawl, each in order', async () => {
    const { visit } = setUp({ delayMs: 999 });
    await visit('a.test');
    const visits = [true, true, false, false].map((background) => visit('a.test', { background }));
    expect(await finish(visits)).toEqual([3000, 4000, 1000, 2000]);
  });

  it('judges a direct caller from its place, which a crawl does not push back', async () => {
    const { visit } = setUp({ delayMs: 999 });
    await visit('a.test');
    const crawl = times(10, () => visit('a.test', { background: true }));
    const direct = times(3, () => visit('a.test', { maxWaitMs: 2500 }));
    expect(await direct[2]).toEqual({ why: 'delay', until: 2998 });
    expect((await finish([...direct, ...crawl])).slice(0, 2)).toEqual([1000, 2000]);
  });

  it('gives the place of an aborted caller to the next', async () => {
    const { visit } = setUp({ delayMs: 999 });
    const controller = new AbortController();
    const visits = [visit('a.test'), visit('a.test', { signal: controller.signal }).catch(String), visit('a.test')];
    await pass(500);
    controller.abort('gave up');
    expect(await finish(visits)).toEqual([0, 'gave up', 1000]);
  });

  it('refuses a caller that has already aborted', async () => {
    await expect(setUp().turn('a.test', { signal: AbortSignal.abort('gave up') })).rejects.toBe('gave up');
  });

  it('names the wait that ends last', async () => {
    const { scheduler, visit } = setUp({ delayMs: 999 });
    const visits = times(2, () => [visit('a.test'), visit('b.test', { timing: stating(29_999) })]).flat();
    await pass(0);
    expect(scheduler.longestWait()).toEqual({ host: 'b.test', why: 'crawl-delay', untilMs: START + 30_000 });
    await finish(visits);
    expect(scheduler.longestWait()).toBeUndefined();
  });
});

describe('overall limits', () => {
  it('opens no more turns than the concurrency', async () => {
    const { scheduler, visit } = setUp({ concurrency: 2 });
    const visits = times(5, (i) => visit(`host${i}.test`, { takesMs: 100 }));
    await pass(0);
    expect(scheduler.spareSlots).toBe(0);
    expect(await finish(visits)).toEqual([0, 0, 100, 100, 200]);
    expect(scheduler.spareSlots).toBe(2);
  });

  it('spends no slot on a waiting host, and one timer on its whole line', async () => {
    const { visit } = setUp({ concurrency: 1, delayMs: 999 });
    times(100, () => visit('a.test'));
    await pass(10);
    expect(await visit('b.test')).toBe(10);
    expect(vi.getTimerCount()).toBe(1);
  });

  it('spreads maxRequestsPerMinute over all hosts, saving nothing up while idle', async () => {
    const { visit } = setUp({ maxRequestsPerMinute: 30 });
    for (const _round of [1, 2]) {
      const visits = times(4, (i) => visit(`host${i}.test`));
      await vi.dynamicImportSettled();
      const starts = await finish(visits);
      // Bottleneck's own zero-length timers blur each start by a few milliseconds.
      expect(starts.map((at) => Math.round((at - starts[0]) / 20) * 20)).toEqual([0, 2000, 4000, 6000]);
      await pass(60_000);
    }
  });
});

describe('the domain cap', () => {
  it.each([
    ['www.example.com.', 'example.com', 'example.com'],
    ['shop.example.co.uk', 'shop.example.co.uk', 'example.co.uk'],
    ['docs.one.github.io', 'docs.one.github.io', 'one.github.io'],
    ['127.0.0.1', '127.0.0.1', '127.0.0.1'],
    ['[::1]', '[::1]', '[::1]'],
    ['localhost', 'localhost', 'localhost'],
  ])('%s is the host %s in the domain %s', (hostname, host, domain) => {
    expect([hostName(hostname), registrableDomain(host)]).toEqual([host, domain]);
  });

  const FOUR_A_SECOND = [0, 0, 0, 0, 1001, 1001, 1001, 1001, 2002];

  it.each([
    ['N.example.com', FOUR_A_SECOND],
    ['N.one.github.io', FOUR_A_SECOND],
    ['siteN.github.io', times(9, () => 0)],
    ['127.0.0.N', times(9, () => 0)],
  ])('first contacts %s at %j', async (pattern, expected) => {
    const { visit } = setUp();
    expect(await finish(times(9, (i) => visit(pattern.replace('N', i + 1))))).toEqual(expected);
  });

  it.each([
    ['an unused turn', { outcome: 'unused' }],
    ['a deferral', { timing: { ...stating(0), opensAt: (now) => now + 1e6 } }],
  ])('does not take %s for a contact', async (_name, request) => {
    const { scheduler, visit } = setUp();
    const hosts = times(9, (i) => `${i}.example.com`);
    await finish(hosts.map((host) => visit(host, request)));
    for (const host of hosts) await scheduler.release(host);
    expect(await finish(hosts.map((host) => visit(host)))).toEqual(FOUR_A_SECOND);
  });

  it('opens four known hosts at a time, and lets no busy host starve the rest', async () => {
    const { visit } = setUp();
    const hosts = times(6, (i) => `${i}.example.com`);
    await finish(hosts.map((host) => visit(host)));
    const before = Date.now() - START;
    const starts = await finish(times(5, () => hosts.map((host) => visit(host, { takesMs: 100 }))).flat());
    expect(starts.slice(0, 6).map((at) => at - before)).toEqual([0, 0, 0, 0, 100, 100]);
  });
});

describe('records', () => {
  // Later visits go to the `www.` twin, which states no gap, so they can know of it only from the records.
  const timing = stating(9999);

  it('waits a full stated gap after an unclean stop', async () => {
    const { records, turn } = setUp();
    await turn('a.test', { timing });
    await pass(60_000);
    expect(await finish([setUp({ records }).visit('www.a.test')])).toEqual([70_000]);
  });

  it('stores a gap that came into force while the request waited', async () => {
    const { records, turn, visit } = setUp({ delayMs: 999 });
    await visit('a.test');
    await finish([turn('a.test', { timing: { ...timing, gapMs: (now) => (now > START ? 9999 : 0) } })]);
    expect(await finish([setUp({ records }).visit('www.a.test')])).toEqual([20_000]);
  });

  it('keeps a pause over an unclean stop', async () => {
    const { records, turn } = setUp();
    await (await turn('a.test')).pause(9999);
    expect(await finish([setUp({ records }).visit('www.a.test')])).toEqual([10_000]);
  });

  it.each([
    ['close', (scheduler) => scheduler.close('closed')],
    ['release', (scheduler) => scheduler.release('a.test')],
  ])('waits only the rest of the gap after %s', async (_name, stop) => {
    const { scheduler, records, visit } = setUp();
    await visit('a.test', { timing });
    await stop(scheduler);
    await pass(4000);
    expect(await finish([setUp({ records }).visit('www.a.test')])).toEqual([10_000]);
  });

  it('grants no turn, and loses no slot, when the pace cannot be stored', async () => {
    const { scheduler, turn } = setUp({
      concurrency: 1,
      records: { ...memoryRecords(), put: () => Promise.reject('full') },
    });
    await expect(turn('a.test')).rejects.toBe('full');
    expect(scheduler.spareSlots).toBe(1);
  });

  it('sweeps idle hosts from memory without losing a pause, a gap or an open turn', async () => {
    const { records, visit } = setUp();
    await visit('paused.test', { pauseMs: 4999 });
    await visit('slow.test', { timing });
    const busy = visit('busy.test', { takesMs: 700 });
    for (let i = 0; i < 1500; i++) await visit(`host${i}.test`);
    await pass(100);
    const get = vi.spyOn(records, 'get');
    const visits = ['paused.test', 'slow.test', 'busy.test'].map((host) => visit(`www.${host}`));
    expect(await finish([...visits, busy])).toEqual([5000, 10_000, 700, 0]);
    expect(get.mock.calls.map(([, host]) => host)).toEqual(['paused.test', 'slow.test']);
  });
});

describe('close', () => {
  it.each([{}, { maxRequestsPerMinute: 1 }])('rejects every waiter and leaves no timer, with %j', async (options) => {
    const { scheduler, visit } = setUp({ delayMs: 5000, ...options });
    const visits = times(12, (i) => visit(`${i % 6}.example.com`).catch(String));
    await vi.dynamicImportSettled();
    await pass(100);
    expect(vi.getTimerCount()).toBeGreaterThan(0);
    await Promise.all([scheduler.close('closed'), pass(20)]);
    expect((await Promise.all(visits)).slice(4)).toEqual(times(8, () => 'closed'));
    expect(vi.getTimerCount()).toBe(0);
  });

  it('rejects a caller whose host was still being read', async () => {
    const { scheduler, turn } = setUp();
    const answer = turn('a.test').catch(String);
    await scheduler.close('closed');
    expect(await answer).toBe('closed');
  });
});
