import { numeral } from '../../numerals.js';
import { html, type Markup } from '../html.js';
import { exactly } from './duration.js';
import type { HostGaps } from './gaps.js';

const LOWEST_TOP_MS = 10;

/** Follows the median, so that one long pause does not flatten the rest. */
function topOf({ points }: HostGaps): number {
  const heights = points.map(({ keptMs, askedMs }) => Math.max(keptMs, askedMs)).sort((a, b) => a - b);
  const wanted = Math.max(LOWEST_TOP_MS, 1.5 * (heights[heights.length >> 1] ?? 0));
  const unit = 10 ** Math.floor(Math.log10(wanted));
  return unit * ([1, 2, 4, 6].find((step) => step * unit >= wanted) ?? 10);
}

const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;

/** Places are percentages, so the plot takes any width while its dots and text keep their size. */
export function plotOf(host: HostGaps, description: string): Markup {
  const { points, count, stride } = host;
  const topMs = topOf(host);
  const x = (index: number) => percent(index / points.length);
  const y = (ms: number) => percent(1 - Math.min(1, Math.max(0, ms / topMs)));
  const isCut = points.some(({ keptMs, askedMs }) => Math.max(keptMs, askedMs) > topMs);

  const axis = [0, topMs / 2, topMs].map(
    (ms) => html`<line class="rule" x2="100%" y1="${y(ms)}" y2="${y(ms)}"/>
<text x="-8" y="${y(ms)}" dy="4" text-anchor="end">${ms === topMs && isCut && '≥ '}${exactly(ms)}</text>`,
  );
  const steps = points.flatMap(({ askedMs }, from) => (askedMs === points[from - 1]?.askedMs ? [] : { askedMs, from }));
  const asked = steps.map(({ askedMs, from }, i) => {
    const to = steps[i + 1]?.from ?? points.length;
    return html`<line class="asked" x1="${x(from)}" x2="${x(to)}" y1="${y(askedMs)}" y2="${y(askedMs)}"/>`;
  });
  const kept = points.map(({ keptMs, askedMs }, i) => {
    const isShort = Math.max(0, keptMs) < askedMs;
    return html`<circle ${isShort && html`class="short" `}cx="${x(i + 0.5)}" cy="${y(keptMs)}" r="3"/>`;
  });

  return html`<figure>
<svg role="img" aria-label="${description}">${axis}${kept}${asked}
<text y="100%" dy="20">first gap</text><text x="100%" y="100%" dy="20" text-anchor="end">gap ${numeral(count)}</text>
</svg>
<figcaption><span class="key kept">Gap kept</span> <span class="key asked">Gap asked</span>
${stride > 1 && html`<span>Each dot is the tightest of ${numeral(stride)} gaps.</span>`}</figcaption>
</figure>`;
}
