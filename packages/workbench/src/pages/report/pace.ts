import { counted, numeral } from '../../numerals.js';
import { html, type Markup } from '../html.js';
import { exactly } from './duration.js';
import type { GapLog, GapTally, HostGaps } from './gaps.js';
import { plotOf } from './plot.js';

function verdictOn({ count, short, overlaps }: GapTally): string {
  if (count === 0) return 'There was no gap to measure.';
  if (short + overlaps === 0) return 'Every gap was at least as long as asked.';
  const faults = [
    short > 0 && `Gaps shorter than asked: ${numeral(short)} of ${numeral(count)}.`,
    overlaps > 0 && `${counted(overlaps, 'request')} ran alongside another to the same host.`,
  ];
  return faults.filter(Boolean).join(' ');
}

function toneOf({ count, short, overlaps }: GapTally): string {
  if (short > 0) return 'bad';
  return count > 0 && overlaps === 0 ? 'good' : '';
}

export function paceHeadline({ overall, unmeasured }: GapLog): Markup {
  return html`<p class="notice ${toneOf(overall)}"><strong>${verdictOn(overall)}</strong>
${overall.count > 0 && `The least gap was ${exactly(overall.leastMs)}.`}
${unmeasured > 0 && `That leaves out ${counted(unmeasured, 'request')} to hosts past the report's limit.`}</p>`;
}

function hostCard([name, host]: [string, HostGaps]): Markup {
  const { requests, count, leastMs, leastAskedMs, mostAskedMs } = host;
  const asked = [...new Set([leastAskedMs, mostAskedMs])].map(exactly).join(' to ');
  const figures = count > 0 && html` · asked <b>${asked}</b> · least kept <b>${exactly(leastMs)}</b>`;
  return html`<article class="card">
<h3>${name}</h3>
<p>${counted(requests, 'request')}${figures}</p>
<p class="${toneOf(host)}">${verdictOn(host)}</p>
${count > 0 && plotOf(host, `Plot of ${counted(count, 'gap')} on ${name}, against ${asked} asked`)}
</article>`;
}

export function paceSection({ plotted, hosts, unmeasured }: GapLog): Markup {
  const all = `${unmeasured > 0 ? 'more than ' : ''}${counted(hosts, 'host')}`;
  return html`<section>
<h2>Gaps between requests</h2>
<p class="quiet">A gap runs from the end of one answer to the next request to that host, by the crawler's clock. The gap
asked is the longest of the site's own wish, the crawler's delay, and its back-off after errors. The fetch of
robots.txt counts as a request, but has no gap before or after it.</p>
${hosts === 0 && html`<p>No request was recorded.</p>`}
${hosts > plotted.size && html`<p class="notice">Showing the first ${plotted.size} of ${all}.</p>`}
<div class="cards">${[...plotted].map(hostCard)}</div>
</section>`;
}
