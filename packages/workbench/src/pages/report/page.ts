import style from 'inline:../styles/report.css';
import type { Summary } from '@mannerly/core';
import { counted, numeral } from '../../numerals.js';
import { documentOf } from '../document.js';
import { html } from '../html.js';
import { roughly } from './duration.js';
import type { GapLog } from './gaps.js';
import { paceHeadline, paceSection } from './pace.js';
import type { RunRecord } from './record.js';
import { brokenSection, outcomesSection, skipsSection, warningsSection } from './tables.js';

function subjectOf({ plotted, hosts }: GapLog): string {
  const [first = 'No host'] = plotted.keys();
  return hosts > 1 ? `${first} and ${counted(hosts - 1, 'other host')}` : first;
}

function caveatsOn({ stopped, deferred, earlier, problem }: Summary, { isShared }: RunRecord): string[] {
  return [
    stopped && 'The crawl was stopped before its end.',
    deferred > 0 && `The crawl is not complete: it has put off ${counted(deferred, 'URL')}.`,
    earlier > 0 &&
      `This run resumed a crawl that had ${counted(earlier, 'page')}. Pages and outcomes count every run; all else is this run only.`,
    isShared && 'Pages and outcomes count every worker of this crawl; all else, gaps included, is this worker only.',
    problem,
  ].filter((caveat) => typeof caveat === 'string');
}

export function reportPage(record: RunRecord, summary: Summary): string {
  const { startedAt, userAgent, gaps, skips, broken, warnings } = record;
  const { groups } = skips;
  const figures = {
    Pages: summary.pages,
    Requests: gaps.requests,
    'Not fetched': groups.reduce((sum, { urls }) => sum + urls.count, 0),
    'Broken links': broken.count,
  };
  const tiles = Object.entries(figures).map(
    ([name, count]) => html`<div class="card"><dt>${name}</dt><dd>${numeral(count)}</dd></div>`,
  );
  const main = html`
<p class="quiet">Crawled as <code>${userAgent}</code> on ${startedAt.toUTCString()}, for ${roughly(summary.elapsedMs)}.</p>
${caveatsOn(summary, record).map((caveat) => html`<p class="notice">${caveat}</p>`)}
${gaps.requests > 0 && paceHeadline(gaps)}
<dl class="tiles">${tiles}</dl>
${outcomesSection(summary)}
${skipsSection(groups)}
${brokenSection(broken)}
${warnings.count > 0 && warningsSection(warnings)}
${paceSection(gaps)}`;
  return documentOf({ title: 'Crawl report', subtitle: subjectOf(gaps), style, main });
}
