const [crawler, job] = process.argv.slice(2);
const { run } = await import(`./crawlers/${crawler}.js`);
const pages = await run(JSON.parse(job));

// Every thread counts, the garbage collector's and the compiler's too.
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
process.send({ pages, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 }, () => process.exit());
