import { describe, expect, it } from 'vitest';
import { finish, pass, START, setUp, stating, times, useFakeClock } from './harness.js';

useFakeClock();

// Each wait is 1 ms longer than asked for, since the clock counts whole milliseconds.
describe('gaps', () => {
  it.each([
    ['no gap', {}, 0, [0, 200, 400]],
    ['the delay, from the end of the answer', { delayMs: 1000 }, 0, [0, 1201, 2402]],
    ['a stated gap above the delay', { delayMs: 1000 }, 5000, [0, 5201, 10_402]],
    ['a delay above the stated gap', { delayMs: 1000 }, 300, [0, 1201, 2402]],
    ['two at a time', { hostConcurrency: 2 }, 0, [0, 0, 200]],
    ['a delay between overlapping requests', { hostConcurrency: 3, delayMs: 50 }, 0, [0, 51, 102]],
    ['one at a time under a stated gap', { hostConcurrency: 8 }, 10, [0, 211, 422]],
  ])('keeps %s', async (_name, limits, statedMs, expected) => {
    const { visit } = setUp(limits);
    expect(await finish(times(3, () => visit('a.test', { takesMs: 200, timing: stating(statedMs) })))).toEqual(
      expected,
    );
  });

  it('paces every spelling and port of a host as one, by the largest gap that they state', async () => {
    const { visit } = setUp();
    const visits = [visit('a.test', { timing: stating(999) }), visit('www.a.test'), visit('a.test.:8443')];
    expect(await finish([...visits, visit('b.test')])).toEqual([0, 1000, 2000, 0]);
  });

  it('lets robots.txt pass the line and the gap', async () => {
    const { visit } = setUp({ delayMs: 999 });
    const pages = times(2, () => visit('a.test'));
    await pass(10);
    expect(await finish([...pages, visit('a.test/robots.txt', { timing: undefined })])).toEqual([0, 1000, 10]);
  });

  it('spends no gap on an unused turn', async () => {
    const { visit } = setUp({ delayMs: 999 });
    const visits = ['success', 'unused', 'success'].map((outcome) => visit('a.test', { outcome }));
    expect(await finish(visits)).toEqual([0, 1000, 1000]);
  });

  it('keeps the gap after an answer that ended just as an unused turn began', async () => {
    const { turn, visit } = setUp({ delayMs: 999, hostConcurrency: 2 });
    const slow = await turn('a.test');
    await pass(5000);
    const unused = await turn('a.test');
    slow.end('success');
    unused.end('unused');
    expect(await finish([visit('a.test')])).toEqual([6000]);
  });
});

describe('back-off', () => {
  it('doubles from 1 s to 60 s, and halves down to nothing', async () => {
    const { visit } = setUp();
    const starts = await finish(times(19, (i) => visit('a.test', { outcome: i < 8 ? 'failure' : 'success' })));
    const gaps = starts.slice(1).map((at, i) => Math.max(0, at - starts[i] - 1));
    expect(gaps.slice(0, 8)).toEqual([1000, 2000, 4000, 8000, 16_000, 32_000, 60_000, 60_000]);
    expect(gaps.slice(8, 13)).toEqual([30_000, 15_000, 7500, 3750, 1875]);
    expect(gaps.at(-1)).toBe(0);
  });

  it('is left as it is by a neutral outcome', async () => {
    const { visit } = setUp();
    const visits = ['failure', 'neutral', 'success'].map((outcome) => visit('a.test', { outcome }));
    expect(await finish(visits)).toEqual([0, 1001, 2002]);
  });

  it('rises once for requests that fail together, and then allows one at a time', async () => {
    const { visit } = setUp({ hostConcurrency: 3 });
    const visits = times(5, (i) => visit('a.test', { takesMs: 2000, outcome: i < 3 ? 'failure' : 'success' }));
    expect(await finish(visits)).toEqual([0, 0, 0, 3001, 5502]);
  });

  it.each([
    ['ten failures on five URLs', 'FFFFFFFFFF', 5, 'failures'],
    ['ten failures on four URLs', 'FFFFFFFFFF', 4, undefined],
    ['nine failures', 'FFFFFFFFF', 9, undefined],
    ['ten failures that are not in a row', 'FFFFFsFFFFF', 11, undefined],
  ])('after %s (%s, %i URLs) the reason to defer is %s', async (_name, run, urls, why) => {
    const { visit } = setUp();
    await finish([...run].map((c, i) => visit(`a.test/${i % urls}`, { outcome: c === 'F' ? 'failure' : 'success' })));
    const [next] = await finish([visit('a.test/next')]);
    expect(next).toEqual(why ? { why, until: expect.any(Number) } : expect.any(Number));
  });
});

describe('pauses', () => {
  it('stop the whole host, robots.txt included, and no other', async () => {
    const { visit } = setUp();
    await visit('a.test', { pauseMs: 9999 });
    const visits = [visit('www.a.test'), visit('a.test/robots.txt', { timing: undefined }), visit('b.test')];
    expect(await finish(visits)).toEqual([10_000, 10_000, 0]);
  });

  it('are never shortened by a later one', async () => {
    const { visit } = setUp({ hostConcurrency: 2 });
    const visits = [visit('a.test', { takesMs: 1, pauseMs: 9998 }), visit('a.test', { takesMs: 5, pauseMs: 10 })];
    expect(await finish([...visits, visit('a.test')])).toEqual([0, 0, 10_000]);
  });

  it('may be longer than one timer can count', async () => {
    const { visit } = setUp();
    await visit('a.test', { pauseMs: 2 ** 32 });
    expect(await finish([visit('a.test', { maxWaitMs: Infinity })])).toEqual([2 ** 32 + 1]);
  });
});

describe('Visit-time', () => {
  /** Open from second 10 to second 20 of each minute. */
  const opensAt = (now) => {
    const into = (now - START) % 60_000;
    return into < 20_000 ? Math.max(now, now - into + 10_000) : now - into + 70_000;
  };

  it('waits for the window, and for the next when a gap runs past its end', async () => {
    const { visit } = setUp();
    const timing = { ...stating(5999), opensAt };
    expect(await finish(times(3, () => visit('a.test', { timing })))).toEqual([10_000, 16_000, 70_000]);
  });

  it('notices a window that closed while the host waited for a slot', async () => {
    const { visit } = setUp({ concurrency: 1 });
    const visits = [visit('b.test', { takesMs: 25_000 }), visit('a.test', { timing: { ...stating(0), opensAt } })];
    expect(await finish(visits)).toEqual([0, 70_000]);
  });
});

describe('maxWait', () => {
  it.each([
    ['crawl-delay', { timing: stating(999) }],
    ['back-off', { outcome: 'failure', until: 1001 }],
    ['retry-after', { pauseMs: 999 }],
    ['visit-time', { timing: { ...stating(1), opensAt: (now) => (now > START ? START + 1000 : now) } }],
  ])('defers the whole line at once for %s', async (why, { until = 1000, ...request }) => {
    const { visit } = setUp();
    const visits = times(3, () => visit('a.test', { ...request, maxWaitMs: 500, background: true }));
    expect(await Promise.all(visits)).toEqual([0, { why, until }, { why, until }]);
  });

  it('waits out a gap of exactly maxWait', async () => {
    const { visit } = setUp();
    expect(await finish(times(2, () => visit('a.test', { timing: stating(300_000) })))).toEqual([0, 300_001]);
  });

  it("does not defer a crawl for the user's own delay", async () => {
    const { visit } = setUp({ delayMs: 999_999 });
    expect(await finish(times(2, () => visit('a.test', { background: true })))).toEqual([0, 1_000_000]);
  });
});
