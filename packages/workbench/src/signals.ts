import { isHtml, isSuccess, mediaType } from '@mannerly/core';
import { parseTdmRep, type Statement, statementsInHeaders, statementsInMetas } from '@mannerly/robots';
import type { FetchedRobots } from './answer.js';
import { siteUrl, Visit, type VisitOptions } from './visit.js';

export interface SiteSignals extends FetchedRobots {
  /** What tdmrep.json, and the page's headers and meta tags, say about its use. */
  statements: Statement[];
  /** False if the page was refused or failed, so that its own signals are unknown. */
  pageRead: boolean;
}

/** A site's robots.txt, with the AI signals that it gives elsewhere for one page. */
export async function fetchSignals(page: string | URL, options?: VisitOptions): Promise<SiteSignals> {
  const visit = new Visit([page], options);
  const url = siteUrl(page);
  return visit.during(async () => {
    const robots = await visit.robotsOf(url.origin);
    if (!robots.file) return { ...robots, statements: [], pageRead: false };
    const tdmFile = await visit.probe(new URL('/.well-known/tdmrep.json', url), ({ status }) => isSuccess(status));
    const answer = await visit.probe(url, ({ headers }) => isHtml(mediaType(headers)));
    const statements = [
      (tdmFile && parseTdmRep(tdmFile.text)(url)) ?? [],
      answer ? [...statementsInHeaders(answer.headers), ...statementsInMetas(answer.scan.metas)] : [],
    ].flat();
    return { ...robots, statements, pageRead: isSuccess(answer?.status ?? 0) };
  });
}
