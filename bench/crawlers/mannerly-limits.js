import { map, read } from '../../dist/agent.js';
import { crawl } from '../../dist/index.js';
import { diff, lint, parseRobots } from '../../dist/robots.js';
import { LONG_PATH, wildcardRules } from '../limits-inputs.js';

const options = { allowPrivate: true, delayMs: 0 };

async function crawled(home, more, describe) {
  const pages = [];
  for await (const page of crawl(home, { ...options, retries: 0, ...more })) pages.push(page);
  return pages[0].error?.code ?? describe(pages);
}

/** Each takes the robots.txt files or the URL that it works on, and says what came of it. */
const WORK = {
  check({ before }) {
    const robots = parseRobots(before);
    const verdicts = Array.from({ length: 100 }, (_, n) => robots.check(`${LONG_PATH}${n}b`, 'BenchBot'));
    return `${verdicts.filter(({ allowed }) => allowed).length} of 100 allowed`;
  },
  lint: ({ before }) => `${lint(before).length} findings`,
  diff: ({ before, after }) => `${JSON.stringify(diff(before, after)).length} characters`,
  async map({ home }) {
    const { urls, warnings } = await map(home, { ...options, limit: 1_000_000 });
    return [`${urls.length} URLs`, ...warnings.map(({ code }) => code)].join(', ');
  },
  select: ({ home }) => crawled(home, {}, ([page]) => `${page.$('p').length} found`),
  crawl: ({ home }) => crawled(home, { maxPages: 10 }, (pages) => `${pages.length} pages`),
  wait: ({ home }) => crawled(home, { timeoutMs: 5000 }, ([page]) => `${page.text.length} bytes`),
  async read({ home }) {
    const { markdown } = await read(home, options);
    return `${markdown.length} characters`;
  },
};

async function outcomeOf(work, input) {
  try {
    return await WORK[work](input);
  } catch (error) {
    if (!error.code) throw error;
    return error.code;
  }
}

export async function run({ work, home, size }) {
  const input = home ? { home } : { before: wildcardRules(size), after: wildcardRules(size, 'c') };
  const [start, startedAt] = [process.cpuUsage(), performance.now()];
  const outcome = await outcomeOf(work, input);
  const { user, system } = process.cpuUsage(start);
  return { outcome, cpuMs: (user + system) / 1000, wallMs: performance.now() - startedAt };
}
