import { isSuccess } from '@mannerly/core';
import { readRules } from '@mannerly/fetcher';
import { diff } from '@mannerly/robots';
import { hostName, registrableDomain } from '@mannerly/scheduler';
import { isMissing } from '../answer.js';
import type { Visit } from '../visit.js';
import type { SiteFinding } from './finding.js';

/** The same site with or without `www.`, and on the other scheme. A port serves one scheme only. */
function twinsOf({ protocol, hostname, port, origin }: URL): string[] {
  const bare = hostName(hostname);
  const hasWww = bare !== hostname || (bare === registrableDomain(bare) && /\.[a-z]/.test(bare));
  const hosts = hasWww ? [bare, `www.${bare}`] : [hostname];
  const origins = (port ? [protocol] : ['https:', 'http:']).flatMap((scheme) =>
    hosts.map((host) => `${scheme}//${host}${port && `:${port}`}`),
  );
  return origins.filter((twin) => twin !== origin);
}

/** A twin that only redirects to the site has no pages for rules to cover. */
async function servesPages(visit: Visit, twin: string): Promise<boolean> {
  const home = await visit.probe(new URL(twin), () => false);
  return home !== undefined && isSuccess(home.status) && new URL(home.url).origin === twin;
}

/** Compares the live file with those of the site's twins. `agreeing` are the twins that have the same rules. */
export async function compareTwins(visit: Visit, site: URL, live: Uint8Array) {
  const findings: SiteFinding[] = [];
  const agreeing: string[] = [];
  // A twin is the same host, so it is asked at the site's pace.
  const timing = readRules(live, visit.door.settings).agent;
  for (const twin of twinsOf(site)) {
    const { fetch, file } = await visit.robotsOf(twin, timing);
    if (!file) continue;
    // Each twin may well name its own sitemaps.
    const { access, complete } = diff(live, file);
    const fix = `Redirect ${twin} to ${site.origin}, or serve the same file on both.`;
    if (complete && access.length === 0) agreeing.push(twin);
    else if (!isMissing(fetch)) {
      const message = `${twin}/robots.txt has other rules, and each origin is crawled by its own.`;
      findings.push({ code: 'twin-differs', severity: 'warning', message, fix });
    } else if (await servesPages(visit, twin)) {
      const message = `${twin} serves pages but has no robots.txt, so all of them are open there.`;
      findings.push({ code: 'twin-missing', severity: 'warning', message, fix });
    }
  }
  return { findings, agreeing };
}
