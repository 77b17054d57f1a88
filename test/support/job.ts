import { readFileSync } from 'node:fs';
import { crawlStatus, createCrawler, exportCrawl } from 'mannerly';
import { pathOf } from './collect.js';
import { onLoopback, scratch } from './site.js';

export const readText = (path) => readFileSync(path, 'utf8');
export const readRows = (path) =>
  readText(path)
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** A crawl with a state and an `out` file, to be run again and again as a user would. */
export function job(seeds, options = {}) {
  const file = scratch();
  const [state, out] = [file('crawl.db'), file(options.out ?? 'rows.jsonl')];
  const crawler = (more = {}) => createCrawler({ ...onLoopback, retries: 0, ...options, state, out, ...more });
  return {
    file,
    state,
    out,
    crawler,
    run: (more = {}) => crawler(more).run(seeds),
    /** Interrupts a run, by `stop` or `abort`, when it sees its nth page. */
    interrupt(how, nth, more = {}, start = (running, given) => running.run(seeds, given)) {
      const [running, aborter] = [crawler(more), new AbortController()];
      let seen = 0;
      running.on('page', () => ++seen === nth && (how === 'stop' ? running.stop() : aborter.abort()));
      return start(running, { signal: aborter.signal });
    },
    status: () => crawlStatus({ state }),
    async list(what) {
      await exportCrawl({ state, what, out: file('list.jsonl'), overwrite: true });
      return readRows(file('list.jsonl'));
    },
    rows: () => readRows(out),
    paths: () => readRows(out).map(pathOf).sort(),
  };
}
