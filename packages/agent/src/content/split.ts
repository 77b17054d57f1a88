import { type Heading, headingOf, linesOf } from './lines.js';

/** Each heading, with the part in which it begins, counted from 1. */
export type Outline = (Heading & { part: number })[];

/** Where a part may begin, best first. */
const RANK = { heading: 0, paragraph: 1, line: 2, codeLine: 3, underHeading: 4 };

interface Cut {
  at: number;
  rank: number;
  heading: Heading | undefined;
}

/** Cuts Markdown into parts of at most `maxChars` UTF-16 units that join to the whole. There is always one part. */
export function splitParts(markdown: string, maxChars: number): { parts: string[]; outline: Outline } {
  const parts: string[] = [];
  const outline: Outline = [];
  const cuts = cutsIn(markdown);
  let next = 0;
  let start = 0;
  do {
    const limit = start + maxChars;
    const end =
      limit >= markdown.length
        ? markdown.length
        : (bestCut(cuts, next, start, limit) ?? cutInLine(markdown, start, limit));
    for (let cut = cuts[next]; cut && cut.at < end; cut = cuts[++next]) {
      if (cut.heading) outline.push({ ...cut.heading, part: parts.length + 1 });
    }
    parts.push(markdown.slice(start, end));
    start = end;
  } while (start < markdown.length);
  return { parts, outline };
}

function cutsIn(markdown: string): Cut[] {
  const cuts: Cut[] = [];
  let isAfterBlank = false;
  for (const line of linesOf(markdown)) {
    if (line.role !== 'blank') {
      const heading = headingOf(line);
      let rank = isAfterBlank ? RANK.paragraph : RANK.line;
      if (line.role === 'fenced') rank = RANK.codeLine;
      else if (cuts.at(-1)?.heading) rank = heading ? RANK.line : RANK.underHeading;
      else if (heading) rank = RANK.heading;
      cuts.push({ at: line.start, rank, heading });
    }
    isAfterBlank = line.role === 'blank';
  }
  return cuts;
}

/** The last cut of the best rank. One in the first quarter leaves a short part, so it is taken only to spare code. */
function bestCut(cuts: Cut[], from: number, start: number, limit: number): number | undefined {
  let best: { at: number; rank: number } | undefined;
  for (let index = from, cut = cuts[index]; cut && cut.at <= limit; cut = cuts[++index]) {
    const isEarly = cut.at < start + (limit - start) / 4;
    const rank = isEarly ? Math.max(cut.rank, RANK.line + 0.5 + cut.rank / 10) : cut.rank;
    if (cut.at > start && (!best || rank <= best.rank)) best = { at: cut.at, rank };
  }
  return best?.at;
}

function cutInLine(markdown: string, start: number, limit: number): number {
  const space = markdown.slice(start, limit).lastIndexOf(' ');
  if (space > (limit - start) / 2) return start + space + 1;
  const splitsPair = (markdown.codePointAt(limit - 1) ?? 0) > 0xffff;
  return splitsPair ? limit - 1 : limit;
}
