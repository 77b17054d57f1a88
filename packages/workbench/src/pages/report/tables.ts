import { STATUS_CODES } from 'node:http';
import type { SkipReason, Summary } from '@mannerly/core';
import { numeral } from '../../numerals.js';
import { html, type Markup } from '../html.js';
import type { Problem } from './record.js';
import type { Sample } from './sample.js';
import type { SkipGroup } from './skips.js';

/** For a site's owner, who does not know the crawler's options. */
const REASONS: Record<SkipReason, string> = {
  robots: 'Other rules of robots.txt',
  reserved: 'Reserved by the site from this use',
  deferred: 'Put off until the host can be asked',
  scope: 'Outside the scope of the crawl',
  excluded: 'Left out by a filter',
  depth: 'Past the depth limit',
  nofollow: 'Linked from a page that says nofollow',
  trap: 'One of an endless series',
  limit: 'Past the page limit',
  duplicate: 'Leads to a page already fetched',
  invalid: 'Not a valid URL',
};

/** Only a whole web address becomes a link. */
function link(url: string): Markup {
  const isFollowable = /^https?:\/\//.test(url) && !url.endsWith('…');
  return isFollowable ? html`<a href="${url}">${url}</a>` : html`<code>${url}</code>`;
}

const withName = (label: string) => `${label} ${STATUS_CODES[label] ?? ''}`.trim();

function tableSection(title: string, columns: string[], rows: Markup[][], total = rows.length): Markup {
  const cell = (content: Markup, i: number) => html`<td data-column="${columns[i]}">${content}</td>`;
  const table = html`<table aria-label="${title}">
<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}</tbody>
</table>`;
  return html`<section>
<h2>${title}</h2>
${total > rows.length && html`<p class="notice">Showing the first ${numeral(rows.length)} of ${numeral(total)}.</p>`}
${rows.length > 0 ? table : html`<p class="quiet">None.</p>`}
</section>`;
}

export function outcomesSection({ statuses, errors }: Summary): Markup {
  const counts = [...Object.entries(statuses), ...Object.entries(errors)];
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const rows = counts.map(([label, count]) => {
    const tone = Number(label) < 400 ? 'good' : 'bad';
    return html`<dt>${withName(label)}</dt><dd>${numeral(count)}</dd>
<dd aria-hidden="true"><svg class="bar ${tone}"><rect width="${Math.ceil((100 * count) / total)}%" height="100%" rx="3"/></svg></dd>`;
  });
  return html`<section>
<h2>Outcomes</h2>
${rows.length > 0 ? html`<dl class="outcomes card">${rows}</dl>` : html`<p class="quiet">None.</p>`}
</section>`;
}

export function skipsSection(groups: SkipGroup[]): Markup {
  const rows = groups.map(({ reason, rule, urls }) => [
    rule
      ? html`<code>${rule.text}</code><small>${rule.origin}/robots.txt, line ${rule.line}</small>`
      : html`${REASONS[reason]}`,
    html`${numeral(urls.count)}`,
    html`${urls.items.map((url) => html`<div>${link(url)}</div>`)}`,
  ]);
  return tableSection('Not fetched', ['Rule or reason', 'URLs', 'Examples'], rows);
}

const explained = ({ label, message }: Problem) =>
  html`<span class="bad">${withName(label)}</span>${message && html`<small>${message}</small>`}`;

export function brokenSection({ items, count }: Sample<Problem>): Markup {
  const rows = items.map((problem) => [
    link(problem.url),
    explained(problem),
    problem.referrer ? link(problem.referrer) : html`The crawl's starting list`,
  ]);
  return tableSection('Broken links', ['URL', 'Answer', 'First linked from'], rows, count);
}

export function warningsSection({ items, count }: Sample<Problem>): Markup {
  const rows = items.map((problem) => [link(problem.url), explained(problem)]);
  return tableSection('Warnings', ['URL', 'Problem'], rows, count);
}
