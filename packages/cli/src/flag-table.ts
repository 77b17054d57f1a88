import type { CrawlerOptions } from '@mannerly/core';
import {
  count,
  each,
  field,
  header,
  hostDelay,
  hostHeader,
  readNamedFile,
  robotsFile,
  secondsToMs,
  signingKey,
  url,
} from './flag-values.js';

/** A flag's syntax, its help and, unless its value is plain text, its parser. */
type Flag = [syntax: string, help: string, parse?: (text: string, earlier: never) => unknown];

/** Flags that fill a part of an option: `hosts`, `allowPrivate` and `signing`. */
interface Parts {
  hostDelays?: [hostname: string, delayMs: number][];
  privateOrigins?: string[];
  'signing.key'?: object;
  'signing.agent'?: string;
}

export type Given = CrawlerOptions & Parts;

/** The crawler's options as flags, under their headings in the help. Defaults are the crawler's own. */
export const FLAG_GROUPS: Record<string, { [Name in keyof Given]?: Flag }> = {
  Output: {
    out: ['-o, --out <file>', 'write rows here, or with DIR/ a Markdown file for each page'],
    mapper: ['--markdown', "add each page's main content to its row, as Markdown"],
    format: ['--format <format>', 'jsonl or csv (default: csv for a .csv file)'],
    skipped: ['--skipped <file>', 'write each URL that was not fetched, with why'],
  },
  Scraping: {
    select: ['--select <name=selector>', "a field, as in 'price=.price' or 'image=img@src'; repeatable", field],
    each: ['--each <selector>', 'a row for each match, not for each page'],
    follow: ['--follow <selector>', 'follow only these links; repeatable', each(String)],
    body: ['--body', "add each page's source to its rows"],
    parser: ['--parser <name>', 'parse5 (default: exact) or htmlparser2 (fast)'],
    cache: ['--cache <folder>', 'replay answers from here while you try selectors'],
  },
  'Stopping and going on': {
    state: ['--state <file|url>', 'keep the crawl in this file, or with other workers at postgres://…'],
    name: ['--name <name>', "the crawl's name in that database (default: default)"],
    leaseMs: ['--lease <seconds>', 'how long a silent worker keeps its hosts (default: 15)', secondsToMs],
    overwrite: ['--overwrite', 'replace an --out file that the state did not write'],
    refresh: ['--refresh', 'run a finished crawl again, asking what changed'],
    trustLastmod: ['--trust-lastmod', "in a refresh, believe the sitemaps' dates"],
    changes: ['--changes <file>', 'write each page that is new, changed or gone'],
  },
  'What to crawl': {
    scope: ['--scope <scope>', "prefix (default: each seed's folder), host, domain or all"],
    include: ['--include <glob>', 'follow only URLs that match; repeatable', each(String)],
    exclude: ['--exclude <glob>', 'leave out URLs that match; repeatable', each(String)],
    maxPages: ['--max-pages <n>', 'stop after this many pages', count],
    maxDepth: ['--max-depth <n>', 'links to follow from a seed; 0 for seeds alone', count],
    extraSitemaps: ['--sitemap <url>', 'also read this sitemap; repeatable', each((text) => url(text).href)],
    sitemaps: ['--no-sitemaps', 'do not read the sitemaps that robots.txt names'],
    binaries: ['--binaries', 'also download what is not text, such as images'],
  },
  'Pages that need a browser': {
    render: [
      '--render [auto]',
      "run each page's scripts in Chromium; with auto, only an empty page's",
      (mode) => mode === 'always' || mode,
    ],
    renderMedia: ['--render-media', 'also load images, media and fonts'],
    renderTimeoutMs: ['--render-timeout <seconds>', 'take a page as it is after this long (default: 30)', secondsToMs],
    renderConcurrency: ['--render-concurrency <n>', 'browsers at a time (default: 4)', count],
    chromium: ['--chromium <path>', 'the browser to use (default: the one on the PATH)'],
  },
  Pace: {
    delayMs: ['--delay <seconds>', 'least gap between requests to a host (default: 1)', secondsToMs],
    hostDelays: ['--delay-for <host=seconds>', 'the gap for one host; repeatable', each(hostDelay)],
    hostConcurrency: ['--host-concurrency <n>', 'requests at a time to one host (default: 1)', count],
    concurrency: ['--concurrency <n>', 'requests at a time in all (default: 1024)', count],
    maxRequestsPerMinute: ['--max-requests-per-minute <n>', 'a budget for all hosts together', count],
    maxWaitMs: ['--max-wait <seconds>', 'defer a host that asks for a longer wait (default: 300)', secondsToMs],
  },
  Identity: {
    userAgent: ['--user-agent <text>', 'who is crawling (default: mannerly/VERSION)'],
    robotsToken: ['--robots-token <name>', "name to look for in robots.txt (default: the user agent's)"],
    engine: ['--engine <name>', 'read robots.txt as polite (default), rfc9309, google, bing, yandex or seznam'],
    purpose: ['--purpose <purpose>', 'search, ai-input or ai-train; refuses what a site reserves from it'],
    'signing.key': ['--signing-key <file>', 'sign each request with this private JWK (Web Bot Auth)', signingKey],
    'signing.agent': ['--signing-agent <url>', 'the origin that publishes the public key'],
    headers: ['-H, --header <header>', "send 'Name: value' to the seeds' sites; repeatable", header],
    hosts: ['--header-for <host=header>', 'send a header to one host only; repeatable', hostHeader],
  },
  Network: {
    allowedDomains: [
      '--allowed-domain <domain>',
      'contact only this domain and its subdomains; repeatable',
      each(String),
    ],
    proxy: ['--proxy <url>', 'an HTTP or HTTPS proxy; repeat to take several in turn', each(String)],
    ca: ['--ca <file>', 'also trust this PEM certificate; repeatable', each((path) => readNamedFile('--ca', path))],
  },
  'Your own sites': {
    robots: ['--robots <origin=file>', "use this file as the origin's robots.txt; repeatable", robotsFile],
    allowPrivate: ['--allow-private', 'allow all loopback and private addresses'],
    privateOrigins: [
      '--private-origin <origin>',
      'allow one private origin; repeatable',
      each((text) => url(text).origin),
    ],
  },
  Limits: {
    timeoutMs: ['--timeout <seconds>', 'time for one request (default: 30)', secondsToMs],
    retries: ['--retries <n>', 'retries of one URL (default: 3)', count],
    maxRedirects: ['--max-redirects <n>', 'redirects from one URL (default: 10)', count],
    maxBodyBytes: ['--max-body-bytes <n>', 'size of a decoded body (default: 20 MiB)', count],
  },
};
