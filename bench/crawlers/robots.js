import { ORIGIN, readCorpus } from '../robots-corpus.js';

const AGENT = 'BenchBot/1.0';
const WARM_UP_MS = 500;
const MEASURED_MS = 700;

/** Each gives a function from a file's text to a function from a URL to its verdict. */
const PARSERS = {
  async mannerly() {
    const { parseRobots } = await import('../../dist/robots.js');
    return (text) => {
      const robots = parseRobots(text);
      return (url) => robots.check(url, AGENT).allowed;
    };
  },
  async 'robots-parser'() {
    const { default: robotsParser } = await import('robots-parser');
    return (text) => {
      const robots = robotsParser(`${ORIGIN}/robots.txt`, text);
      return (url) => robots.isAllowed(url, AGENT);
    };
  },
};

function cpuMsPerPass(pass, forMs) {
  const start = process.cpuUsage();
  for (let passes = 1; ; passes++) {
    pass();
    const { user, system } = process.cpuUsage(start);
    const ms = (user + system) / 1000;
    if (ms >= forMs) return ms / passes;
  }
}

export async function run({ parser, folder, urlsPerFile, largest, parsedBefore }) {
  const parse = await PARSERS[parser]();
  const files = readCorpus(folder, urlsPerFile).slice(0, largest);
  const parsed = parsedBefore ? files.map(({ text }) => parse(text)) : [];
  const pass = () => files.map(({ text, urls }, n) => urls.map(parsed[n] ?? parse(text)));
  cpuMsPerPass(pass, WARM_UP_MS);
  return { ms: cpuMsPerPass(pass, MEASURED_MS), verdicts: pass().flat() };
}
