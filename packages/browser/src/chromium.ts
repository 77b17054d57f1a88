import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { CrawlError } from '@mannerly/fetcher';
import type { Browser, BrowserContext, CDPSession } from 'playwright-core';
import { atMost } from './deadline.js';
import { firstLineOf } from './first-line.js';
import type { Install } from './install.js';
import { type Paused, type Reply, toFulfilment } from './wire.js';

const CLOSE_MS = 3000;

/** These close the ways out that a proxy does not cover: name look-ups and UDP. */
const FLAGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-gpu',
];

/** Answers a request of the browser. With no reply the request fails. */
type Serve = (paused: Paused) => Promise<Reply | undefined>;

/**
 * One Chromium with no network: its proxy hangs up on everything, and its requests are answered over DevTools.
 *
 * They are caught for the whole process, which takes in workers, pop-ups, preflights and each hop of a redirect, and
 * leaves CORS to Chromium. Playwright's own routing does not. A request caught that way does not tell whose it is, so a
 * process shows one page at a time.
 */
export class Chromium {
  readonly #browser: Browser;
  readonly #pid: number | undefined;
  #serve: Serve | undefined;

  private constructor(browser: Browser, devtools: CDPSession, pid: number | undefined) {
    this.#browser = browser;
    this.#pid = pid;
    devtools.on('Fetch.requestPaused', async (paused) => {
      const { requestId } = paused;
      const reply = await this.#serve?.(paused);
      // With any reason but Aborted, Chromium would replace the frame's document with an error page.
      const fail = () => devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      const sent = reply ? devtools.send('Fetch.fulfillRequest', toFulfilment(requestId, reply)).catch(fail) : fail();
      // The page may have dropped the request meanwhile.
      sent.catch(() => {});
    });
  }

  /** It is driven over a pipe and exits when that closes, so it cannot outlive this process. */
  static async launch({ driver, executablePath }: Install): Promise<Chromium> {
    const deadEnd = await listenAndRefuse();
    let browser: Browser | undefined;
    try {
      browser = await driver.launch({
        executablePath,
        args: FLAGS,
        proxy: { server: `http://127.0.0.1:${(deadEnd.address() as AddressInfo).port}`, bypass: '<-loopback>' },
        // Chromium refuses to start its sandbox as root.
        chromiumSandbox: process.getuid?.() !== 0,
        // Playwright would close the browser at Ctrl-C, while the crawl is finishing its pages.
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      browser.on('disconnected', () => deadEnd.close());
      const devtools = await browser.newBrowserCDPSession();
      const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
      const chromium = new Chromium(browser, devtools, processInfo.find(({ type }) => type === 'browser')?.id);
      await devtools.send('Fetch.enable');
      return chromium;
    } catch (cause) {
      await browser?.close();
      deadEnd.close();
      const why = /sandboxing failed/.test(String(cause))
        ? 'this system does not allow its sandbox'
        : firstLineOf(cause);
      throw new CrawlError('ERR_NO_BROWSER', `${executablePath} does not start: ${why}`, { cause });
    }
  }

  get isAlive(): boolean {
    return this.#browser.isConnected();
  }

  /** A context shares no cookies, storage or cache with the ones before it. */
  openContext(userAgent: string, serve: Serve): Promise<BrowserContext> {
    this.#serve = serve;
    return this.#browser.newContext({ userAgent, serviceWorkers: 'block', acceptDownloads: false });
  }

  /** Closes the page's context. A browser that cannot do so in time is killed. */
  async clear(): Promise<void> {
    this.#serve = undefined;
    const closing = Promise.all(this.#browser.contexts().map((context) => context.close()));
    await atMost(CLOSE_MS, closing).catch(() => this.#kill());
  }

  async close(): Promise<void> {
    await atMost(CLOSE_MS, this.#browser.close()).catch(() => this.#kill());
  }

  async #kill(): Promise<void> {
    try {
      if (this.#pid && this.isAlive) process.kill(this.#pid, 'SIGKILL');
    } catch {
      // It has just exited by itself.
    }
    await this.#browser.close();
  }
}

async function listenAndRefuse(): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.unref();
}
