import { setTimeout as sleep } from 'node:timers/promises';
import { CrawlError } from '@mannerly/fetcher';
import type { Page } from 'playwright-core';
import { Overdue } from './deadline.js';
import { firstLineOf } from './first-line.js';
import { SCROLL_TO_END } from './scripts.js';
import type { Snapshot, Tab } from './types.js';
import type { Visit } from './visit.js';

const first = (page: Page, selector: string) => page.locator(`css=${selector}`).first();
/** The visit keeps the time itself, since Playwright's clock would not stand still for a turn. */
const until = (signal: AbortSignal) => ({ signal, timeout: 0 });

/** What a handler may do. It hands out no object of Playwright's, some of which can make requests of their own. */
export function tabOf(visit: Visit, onChange: (snapshot: Snapshot) => void): Tab {
  async function attempt<T>(call: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (cause) {
      const why = cause instanceof Overdue ? 'It was not possible within `renderTimeoutMs`.' : firstLineOf(cause);
      throw new CrawlError('ERR_RENDER', `tab.${call} failed: ${why}`, { cause });
    }
  }

  function change(call: string, action: Parameters<Visit['act']>[0]): Promise<void> {
    return attempt(call, async () => {
      visit.departure = undefined;
      await visit.act(action);
      await visit.settle();
      onChange(await visit.snapshot());
    });
  }

  return {
    waitFor: (target) =>
      change(`waitFor(${JSON.stringify(target)})`, (page, signal) =>
        typeof target === 'number'
          ? sleep(target, undefined, { signal })
          : first(page, target).waitFor({ state: 'attached', ...until(signal) }),
      ),
    async click(selector) {
      await change(`click(${JSON.stringify(selector)})`, (page, signal) => first(page, selector).click(until(signal)));
      const { departure } = visit;
      if (!departure || departure.method === 'GET') return departure?.url.href;
      throw new CrawlError(
        'ERR_RENDER',
        `A click on ${selector} would leave the page with a form. Use submit() for that.`,
      );
    },
    scroll: (selector) =>
      change(`scroll(${JSON.stringify(selector) ?? ''})`, (page, signal) =>
        selector ? first(page, selector).scrollIntoViewIfNeeded(until(signal)) : visit.evaluate(SCROLL_TO_END),
      ),
    screenshot: ({ fullPage } = {}) =>
      attempt('screenshot()', () => visit.act((page, signal) => page.screenshot({ fullPage, ...until(signal) }))),
  };
}
