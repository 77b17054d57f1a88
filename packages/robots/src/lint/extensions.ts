import { BOTS } from '../bots.js';
import { ENGINES, type Engine } from '../engines.js';
import type { Line } from '../lines.js';
import type { Octets } from '../octets.js';
import { readPace } from '../pace.js';
import { type Findings, quote } from './finding.js';
import type { Subject } from './subject.js';

const MAX_CLEAN_PARAM = 500;
/** Readings that are no search engine's own, and so say nothing of what a named crawler ignores. */
const GENERIC: readonly Engine[] = [ENGINES.polite, ENGINES.rfc9309];

export function* relativeSitemap({ lines }: Subject): Findings {
  for (const { line, field, value } of lines) {
    if (field !== 'sitemap' || value === '' || /^https?:\/\/[^/\s]/i.test(value)) continue;
    yield {
      code: 'relative-sitemap',
      severity: 'warning',
      line,
      message: `${quote(value)} is not a whole URL, so search engines may not find the sitemap.`,
      fix: 'Give the scheme and host too, as in "https://example.com/sitemap.xml".',
    };
  }
}

export function* badCleanParam({ lines }: Subject): Findings {
  for (const { line, field, value } of lines) {
    const fault = field === 'clean-param' && cleanParamFault(value);
    if (!fault) continue;
    yield {
      code: 'bad-clean-param',
      severity: 'warning',
      line,
      message: `This Clean-param ${fault}, so Yandex does not drop the parameters as meant.`,
      fix: 'Join the names with "&" and give at most one path, as in "Clean-param: sid&ref /shop/".',
    };
  }
}

function cleanParamFault(value: Octets): string | undefined {
  const [names = '', path = '/', extra] = value.split(/[ \t]+/, 3);
  if (value.length > MAX_CLEAN_PARAM) return `is longer than ${MAX_CLEAN_PARAM} characters`;
  if (names === '' || names.startsWith('/')) return 'does not start with a parameter name';
  if (/[=?,;]/.test(names)) return 'has something other than "&" between or around its names';
  if (extra !== undefined || !/^[/*]/.test(path)) return 'has something other than one path after its names';
  return path.includes('?') ? 'has a query in its path' : undefined;
}

export function* badPace({ lines }: Subject): Findings {
  const examples: Partial<Record<Line['field'], string>> = {
    'crawl-delay': 'Crawl-delay: 2.5',
    'request-rate': 'Request-rate: 10/1m',
    'visit-time': 'Visit-time: 0100-0530',
  };
  for (const each of lines) {
    const example = examples[each.field];
    if (!example) continue;
    // Seznam is the one search engine that reads all three.
    const pace = readPace([each], ENGINES.seznam);
    if (pace.crawlDelay || pace.requestRates.length + pace.visitTimes.length > 0) continue;
    const message = `Search engines cannot read the value ${quote(each.value)}, so it does not slow them.`;
    yield { code: 'bad-pace', severity: 'warning', line: each.line, message, fix: `Write it as in "${example}".` };
  }
}

export function* ignoredCrawlDelay({ groups, engine }: Subject): Findings {
  const namesByPace = new Map<readonly Line[], string[]>();
  for (const [name, members] of groups) {
    for (const { pace } of members.filter((member) => member.pace.length > 0)) {
      const names = namesByPace.get(pace) ?? [];
      names.push(name);
      namesByPace.set(pace, names);
    }
  }
  const ignores = (name: string) => (name === '*' ? engine : engineOf(name))?.honours.includes('crawl-delay') === false;
  for (const [pace, names] of namesByPace) {
    const ignoring = names.find((name) => name !== '*' && ignores(name));
    const isUseless = names.every(ignores);
    if (!ignoring && !names.includes('*')) continue;
    for (const { line } of pace.filter(({ field }) => field === 'crawl-delay')) {
      yield {
        code: 'ignored-crawl-delay',
        severity: isUseless ? 'warning' : 'note',
        line,
        message: `${ignoring ? `${quote(ignoring)} ignores` : 'Google and Yandex ignore'} Crawl-delay, so this does not slow ${ignoring ? 'it' : 'them'}.`,
        fix: 'To slow Google, answer 429 or 503 for a while. To slow Yandex, set the crawl rate in Yandex Webmaster.',
      };
    }
  }
}

function engineOf(name: string): Engine | undefined {
  const bot = BOTS.find(({ token }) => token.toLowerCase() === name);
  const engine = bot
    ? ENGINES[bot.engine]
    : Object.values(ENGINES).find(({ fallbacks }) => fallbacks.some(({ tokens }) => tokens.test(name)));
  return engine && GENERIC.includes(engine) ? undefined : engine;
}

export function* ignoredHost({ lines, engine }: Subject): Findings {
  for (const { line } of lines.filter(({ field }) => field === 'host')) {
    yield {
      code: 'ignored-host',
      severity: GENERIC.includes(engine) ? 'note' : 'warning',
      line,
      message: 'Search engines ignore Host (Yandex since 2018), so it does not choose the main mirror.',
      fix: 'Redirect the other hosts with status 301, and remove the line.',
    };
  }
}
