import type { CrawlerOptions } from '@mannerly/core';
import { type Command, Option } from 'commander';
import { count, each, header, hostHeader, robotsFile, secondsToMs, url } from './flag-values.js';

/** A flag's syntax, its help and, unless its value is plain text, its parser. */
type Flag = [syntax: string, help: string, parse?: (text: string, earlier: never) => unknown];

/** The crawler's options as flags, under their headings in the help. Defaults are the crawler's own. */
const GROUPS: Record<string, { [Name in keyof CrawlerOptions]?: Flag }> = {
  Output: {
    out: ['-o, --out <file>', 'write rows here, not to standard output'],
    skipped: ['--skipped <file>', 'write each URL that was not fetched, with why'],
  },
  'What to crawl': {
    scope: ['--scope <scope>', "prefix (default: each seed's folder), host, domain or all"],
    include: ['--include <glob>', 'follow only URLs that match; repeatable', each(String)],
    exclude: ['--exclude <glob>', 'leave out URLs that match; repeatable', each(String)],
    maxPages: ['--max-pages <n>', 'stop after this many pages', count],
    maxDepth: ['--max-depth <n>', 'links to follow from a seed; 0 for seeds alone', count],
    extraSitemaps: ['--sitemap <url>', 'also read this sitemap; repeatable', each((text) => url(text).href)],
    sitemaps: ['--no-sitemaps', 'do not read the sitemaps that robots.txt names'],
  },
  Pace: {
    delayMs: ['--delay <seconds>', 'least gap between requests to a host (default: 1)', secondsToMs],
    hostConcurrency: ['--host-concurrency <n>', 'requests at a time to one host (default: 1)', count],
    concurrency: ['--concurrency <n>', 'requests at a time in all (default: 1024)', count],
    maxRequestsPerMinute: ['--max-requests-per-minute <n>', 'a budget for all hosts together', count],
    maxWaitMs: ['--max-wait <seconds>', 'defer a host that asks for a longer wait (default: 300)', secondsToMs],
  },
  Identity: {
    userAgent: ['--user-agent <text>', 'who is crawling (default: mannerly/VERSION)'],
    robotsToken: ['--robots-token <name>', "name to look for in robots.txt (default: the user agent's)"],
    engine: ['--engine <name>', 'read robots.txt as polite (default), rfc9309, google, bing, yandex or seznam'],
    headers: ['-H, --header <header>', "send 'Name: value' to the seeds' sites; repeatable", header],
    hosts: ['--header-for <host=header>', 'send a header to one host only; repeatable', hostHeader],
  },
  'Your own sites': {
    robots: ['--robots <origin=file>', "use this file as the origin's robots.txt; repeatable", robotsFile],
    allowPrivate: ['--allow-private', 'allow all loopback and private addresses'],
  },
  Limits: {
    timeoutMs: ['--timeout <seconds>', 'time for one request (default: 30)', secondsToMs],
    retries: ['--retries <n>', 'retries of one URL (default: 3)', count],
    maxRedirects: ['--max-redirects <n>', 'redirects from one URL (default: 10)', count],
    maxBodyBytes: ['--max-body-bytes <n>', 'size of a decoded body (default: 20 MiB)', count],
  },
};

const FLAGS = new Map(
  Object.entries(GROUPS).flatMap(([heading, flags]) =>
    Object.entries(flags).map(([name, [syntax, help, parse]]) => {
      const option = new Option(syntax, help).helpGroup(`${heading}:`);
      return [name, parse ? option.argParser(parse as (text: string) => unknown) : option] as const;
    }),
  ),
);

export function addCrawlerFlags(command: Command): void {
  for (const option of FLAGS.values()) command.addOption(option);
}

/** The options that the user gave, under the crawler's names. The crawler checks their values. */
export function crawlerOptions(command: Command): CrawlerOptions {
  const values = [...FLAGS].map(([name, option]) => [name, command.getOptionValue(option.attributeName())]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** The crawler's messages name options as code does, in backticks: `maxPages` becomes --max-pages. */
export const inFlagTerms = (message: string): string =>
  message.replace(/`(\w+)[^`]*`/g, (quoted, name) => FLAGS.get(name)?.long ?? quoted);
