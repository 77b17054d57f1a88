import { engineFrom, type ParseOptions } from '../options.js';
import { badCleanParam, badPace, ignoredCrawlDelay, ignoredHost, relativeSitemap } from './extensions.js';
import { badEncoding, html, oversize, rawCyrillic } from './file.js';
import type { Finding, FindingCode, Findings } from './finding.js';
import { mergedGroups } from './merged-groups.js';
import {
  confidentialPath,
  hashInRule,
  missingSlash,
  regexSyntax,
  ruleBeforeGroup,
  severalPaths,
  shortPrefix,
} from './paths.js';
import { adsBotNotCovered, blocksEverything, groupMissesRules } from './reach.js';
import { blockedResources } from './resources.js';
import { firstParameterOnly, neverWins } from './rivals.js';
import { misread, noindex, unread } from './spelling.js';
import { readSubject, type Subject } from './subject.js';

/** The checks that spend the budget come last, the gravest first, so that the least are the ones cut short. */
const CHECKS: readonly ((subject: Subject) => Findings)[] = [
  html,
  oversize,
  badEncoding,
  rawCyrillic,
  misread,
  unread,
  noindex,
  ruleBeforeGroup,
  missingSlash,
  hashInRule,
  regexSyntax,
  severalPaths,
  shortPrefix,
  confidentialPath,
  relativeSitemap,
  badCleanParam,
  badPace,
  ignoredCrawlDelay,
  ignoredHost,
  mergedGroups,
  adsBotNotCovered,
  blocksEverything,
  blockedResources,
  firstParameterOnly,
  neverWins,
  groupMissesRules,
];

const MAX_PER_KIND = 25;
/** How far a check goes on past its limit, in search of a graver finding. */
const MAX_PER_CHECK = 20_000;

/** The mistakes in a robots.txt, by line. With an engine, groups and rules are judged as that engine reads them. */
export function lint(input: string | Uint8Array, options: ParseOptions = {}): Finding<FindingCode>[] {
  const subject = readSubject(input, engineFrom(options));
  const byKind = new Map<string, Map<number | undefined, Finding<FindingCode>>>();
  const cutShort = new Set<FindingCode>();
  for (const check of CHECKS) {
    let count = 0;
    for (const finding of check(subject)) {
      const kind = `${finding.code} ${finding.severity}`;
      const byLine = byKind.get(kind) ?? new Map();
      byKind.set(kind, byLine);
      if (byLine.has(finding.line)) continue;
      if (byLine.size < MAX_PER_KIND) byLine.set(finding.line, finding);
      else cutShort.add(finding.code);
      if (++count === MAX_PER_CHECK) break;
    }
  }
  const findings = [...byKind.values()].flatMap((byLine) => [...byLine.values()]);
  return [...findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)), ...omissions(cutShort, subject)];
}

function* omissions(cutShort: ReadonlySet<FindingCode>, { budget }: Subject): Findings {
  if (cutShort.size > 0) {
    const message = `Only the first ${MAX_PER_KIND} findings are listed for: ${[...cutShort].join(', ')}.`;
    yield { code: 'incomplete', severity: 'note', message, fix: 'Fix those, and check again.' };
  }
  if (budget.isSpent) {
    const message =
      'There are too many wildcard rules or groups to compare them all. Each line was still checked alone.';
    yield { code: 'incomplete', severity: 'note', message, fix: 'Merge rules into fewer patterns.' };
  }
}
