import { once } from 'node:events';

const [job] = await once(process, 'message');
const { run } = await import(`./crawlers/${process.argv[2]}.js`);
const pages = await run(job);

// Every thread counts, the garbage collector's and the compiler's too.
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
process.send({ pages, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 }, () => process.exit());
