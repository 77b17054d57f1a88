// Serves made-up sites of 2 KB pages, one on each of many loopback addresses, and tells its parent process their URLs.
// Asked, it also tells how close to the shortest polite schedule it was crawled.
import { once } from 'node:events';
import { createServer } from 'node:http';

const { firstHost, hosts, pages, crawlDelay = 0, latencyMs = 0 } = JSON.parse(process.argv[2]);
const FAN_OUT = 8;
const FILLER = '<p>High water comes about fifty minutes later each day, and <em>spring tides</em> follow the moon.</p>';
const robots = `User-agent: *\nDisallow: /private/\n${crawlDelay ? `Crawl-delay: ${crawlDelay}\n` : ''}`;

/** The pages form a tree. Each also links to the top, as a menu does, and to some page met before. */
function pageAt(n) {
  const children = Array.from({ length: FAN_OUT }, (_, i) => n * FAN_OUT + i + 1).filter((child) => child < pages);
  const targets = [0, 1, 2, 3, n >> 1, ...children].filter((target) => target < pages);
  const links = targets.map((target) => `<li><a href="/${target ? `page/${target}` : ''}">Page ${target}</a>`).join('');
  const start = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Page ${n}</title><h1>Page ${n}</h1><ul>${links}</ul>`;
  return start + FILLER.repeat(Math.round((2048 - start.length) / FILLER.length));
}

const now = () => performance.timeOrigin + performance.now();
const seen = { requests: 0, first: Infinity, last: 0, leastGapMs: Infinity };

async function start(index) {
  let lastEnd = -Infinity;
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const isRobots = request.url === '/robots.txt';
    const isPage = /^\/(?:page\/\d+)?$/.test(request.url);
    seen.first = Math.min(seen.first, now());
    if (isPage) seen.leastGapMs = Math.min(seen.leastGapMs, now() - lastEnd);
    if (isPage) seen.requests++;
    const answer = () => {
      seen.last = now();
      if (isPage) lastEnd = seen.last;
      response.statusCode = isPage || isRobots ? 200 : 404;
      response.setHeader('content-type', isRobots ? 'text/plain' : 'text/html; charset=utf-8');
      response.end(isRobots ? robots : isPage ? pageAt(Number(request.url.slice('/page/'.length))) : '');
    };
    if (latencyMs) setTimeout(answer, latencyMs);
    else answer();
  });
  const address = `127.66.${Math.floor(index / 250)}.${(index % 250) + 1}`;
  await once(server.listen(0, address), 'listening');
  return `http://${address}:${server.address().port}/`;
}

process.send(await Promise.all(Array.from({ length: hosts }, (_, index) => start(firstHost + index))));
process.on('message', () => process.send(seen));
process.on('disconnect', () => process.exit());
