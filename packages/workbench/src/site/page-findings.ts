import { isSuccess } from '@mannerly/core';
import { counted } from '../numerals.js';
import type { Visit } from '../visit.js';
import { ByLine, type SiteFinding } from './finding.js';
import type { SampledPage } from './sample.js';
import { SearchView } from './search-view.js';

const MAX_BLOCKED_PAGES = 10;

export function blockedResources(pages: SampledPage[], view: SearchView): SiteFinding[] {
  const blocked = (kind: 'code' | 'images') => {
    const byLine = new ByLine();
    for (const page of pages) for (const url of page[kind]) byLine.add(view.blocking(url, page.url), url);
    return byLine;
  };
  return [
    ...blocked('code').findings((rule, count) => ({
      code: 'used-resource-blocked',
      severity: 'warning',
      message: `${rule} blocks ${counted(count, 'CSS or script file')} that open pages load, so search engines cannot render them as visitors see them.`,
      fix: 'Add Allow lines for those files, or narrow the rule.',
    })),
    // Keeping images out of image search is often the aim.
    ...blocked('images').findings((rule, count) => ({
      code: 'used-image-blocked',
      severity: 'note',
      message: `${rule} blocks ${counted(count, 'image')} that open pages show.`,
      fix: 'Allow the images that should appear in search results.',
    })),
  ];
}

/** Percent-escapes keep their case, since a difference there is not one of letters. */
const inLowerCase = (text: string) =>
  text.replace(/%[\da-f]{2}|[a-z]/gi, (part) => (part[1] ? part : part.toLowerCase()));

/** Links whose verdict would be the opposite if letter case did not count. */
export function caseMismatches(links: Iterable<string>, file: Uint8Array, view: SearchView): SiteFinding[] {
  const lowered = Buffer.from(inLowerCase(Buffer.from(file).toString('latin1')), 'latin1');
  const caseless = new SearchView(lowered, view.origins);
  const missed = new ByLine();
  for (const link of links) {
    const [blocking, caselessBlocking] = [view.blocking(link), caseless.blocking(inLowerCase(link))];
    if (!blocking) missed.add(caselessBlocking, link);
    else if (!caselessBlocking) {
      const allowing = caseless.allowing(inLowerCase(link));
      // An Allow and a Disallow that differ only in case were written to tell the two spellings apart.
      if (allowing?.pattern !== inLowerCase(blocking.pattern)) missed.add(allowing, link);
    }
  }
  return missed.findings((_rule, count) => ({
    code: 'case-mismatch',
    severity: 'warning',
    message: `This rule misses ${counted(count, 'linked URL')} only by letter case, which counts in a path.`,
    fix: 'Spell the rule as the links are spelled, or add a rule for each spelling.',
  }));
}

/** Blocked pages that say noindex. Those that the sample lacks are fetched only where the owner supplied the rules. */
export async function hiddenNoindex(
  visit: Visit,
  pages: SampledPage[],
  candidates: string[],
  view: SearchView,
): Promise<SiteFinding[]> {
  const hidden = new ByLine();
  const note = ({ url, noindex }: { url: string; noindex: boolean }) => noindex && hidden.add(view.blocking(url), url);
  pages.forEach(note);

  const seen = new Set(pages.map(({ url }) => url));
  const { robots: supplied } = visit.door.settings;
  const unseen = [...new Set(candidates)].filter((url) => !seen.has(url) && new URL(url).origin in supplied);
  for (const url of unseen.filter((each) => view.blocking(each)).slice(0, MAX_BLOCKED_PAGES)) {
    const page = await visit.probe(new URL(url));
    if (page && isSuccess(page.status)) note(page);
  }
  return hidden.findings((rule, count) => ({
    code: 'hidden-noindex',
    severity: 'warning',
    message: `${rule} hides the noindex of ${counted(count, 'page')}. A page that cannot be fetched can stay listed, by the links to it.`,
    fix: 'To have a page unlisted, allow it and keep its noindex.',
  }));
}
