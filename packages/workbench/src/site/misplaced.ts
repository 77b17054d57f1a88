import { isSuccess } from '@mannerly/core';
import type { Visit } from '../visit.js';
import { holdsRules } from './fetch-findings.js';
import type { SiteFinding } from './finding.js';

const WRONG_NAMES = ['/Robots.txt', '/ROBOTS.TXT', '/robot.txt'];
const MAX_FOLDERS = 4;

/** For a site that has no robots.txt: looks under the usual wrong names, and in the folders that it is known to have. */
export async function misplacedFile(visit: Visit, start: URL, links: Iterable<string>): Promise<SiteFinding[]> {
  const urls = [...links].map((link) => new URL(link)).filter(({ origin }) => origin === start.origin);
  const ownFolder = `${start.pathname.replace(/\/([^/]*\.[^/]*)?$/, '')}/`;
  const folders = new Set([ownFolder, ...urls.map(({ pathname }) => pathname.match(/^\/[^/]+\//)?.[0] ?? '/')]);
  folders.delete('/');

  for (const path of [...WRONG_NAMES, ...[...folders].slice(0, MAX_FOLDERS).map((folder) => `${folder}robots.txt`)]) {
    const url = new URL(start.origin + path);
    const page = await visit.probe(url, ({ status }) => isSuccess(status));
    if (!page || !holdsRules(page.bytes)) continue;
    const message = `There are rules at ${url}, where no crawler looks for them.`;
    const fix = 'Serve the file as /robots.txt: at the root, in lower case.';
    return [{ code: 'misplaced-file', severity: 'error', message, fix }];
  }
  return [];
}
