import { readFileSync, writeFileSync } from 'node:fs';
import { crawl, createCrawler } from 'mannerly';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/collect.js';
import { onLoopback, scratch, serve } from '../support/site.js';

describe('a wrong call', () => {
  it.each([
    [{ maxpages: 1 }, 'Did you mean `maxPages`?'],
    [{ delay: 1 }, 'Did you mean `delayMs`?'],
    [{ ignoreRobots: true }, 'no option `ignoreRobots`'],
    [{ robots: false }, '`robots`'],
    [{ robots: { '*': '' } }, 'an origin'],
    [{ delayMs: -1 }, '`delayMs`'],
    [{ delayMs: Number.NaN }, '`delayMs`'],
    [{ maxPages: '10' }, "`maxPages` must be a whole number, 1 or more, not '10'"],
    [{ hostConcurrency: 0 }, '`hostConcurrency`'],
    [{ timeoutMs: Infinity }, '`timeoutMs`'],
    [{ engine: 'altavista' }, 'polite'],
    [{ scope: 'site' }, 'prefix, host, domain, all'],
    [{ include: '/blog' }, '`include` must be an array'],
    [{ userAgent: 'Bot\r\nX: 1' }, '`userAgent`'],
    [{ robotsToken: 7 }, '`robotsToken`'],
    [{ headers: { 'User-Agent': 'Bot' } }, '`userAgent`'],
    [{ headers: new Headers({ from: 'me@a.test' }) }, '`headers` must be'],
    [{ hosts: { 'a.test': { delay: 1 } } }, 'hosts.a.test.delay'],
    [{ hosts: { '*.a.test': { delayMs: 5000 } } }, 'a hostname'],
    [{ allowPrivate: ['localhost:3000'] }, '`allowPrivate`'],
  ])('%o is refused by name', (options, words) => {
    const error = expect.objectContaining({ code: 'ERR_INVALID_OPTION', message: expect.stringContaining(words) });
    expect(() => crawl([], options)).toThrow(error);
    expect(() => createCrawler(options)).toThrow(error);
  });

  it.each(['a.test', 'mailto:a@a.test', '', undefined, 7])('with the seed %j sends nothing', async (seed) => {
    const site = await serve();
    await expect(collect([site.url, seed])).rejects.toMatchObject({ code: 'ERR_INVALID_SEED' });
    expect(site.hits).toEqual([]);
  });

  it('leaves earlier output as it was', async () => {
    const out = scratch()('rows.jsonl');
    writeFileSync(out, 'earlier');
    await expect(createCrawler({ out }).run('no URL')).rejects.toMatchObject({ code: 'ERR_INVALID_SEED' });
    expect(readFileSync(out, 'utf8')).toBe('earlier');
  });

  it('with output that cannot be written sends nothing', async () => {
    const site = await serve();
    const crawler = createCrawler({ ...onLoopback, out: scratch()('missing/rows.jsonl') });
    await expect(crawler.run(site.url)).rejects.toMatchObject({ code: 'ERR_OUTPUT' });
    expect(site.hits).toEqual([]);
  });
});
