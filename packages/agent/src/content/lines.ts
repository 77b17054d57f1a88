export interface Line {
  /** With its line break. */
  text: string;
  start: number;
  /** `opening` is the first line of a fenced block; `fenced` is each later one, the closing fence included. */
  role: 'prose' | 'blank' | 'opening' | 'fenced';
}

export interface Heading {
  level: number;
  text: string;
}

/** A fence may stand in a quotation or a list item. */
const FENCE = /^((?:[ \t>]|[-+*] |\d{1,9}[.)] ){0,200})(`{3,}|~{3,})([^\n]*)/;

/** The lines of a Markdown text, told apart as far as is needed to leave fenced code alone. */
export function* linesOf(markdown: string): Generator<Line> {
  let open: { margin: string; fence: string } | undefined;
  for (const { 0: text, index: start } of markdown.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const [, margin = '', fence = '', info = ''] = FENCE.exec(text) ?? [];
    if (open) {
      if (fence.startsWith(open.fence) && !info.trim() && isSameContainer(margin, open.margin)) open = undefined;
      yield { text, start, role: 'fenced' };
    } else if (fence && !(fence.startsWith('`') && info.includes('`'))) {
      open = { margin, fence };
      yield { text, start, role: 'opening' };
    } else {
      yield { text, start, role: text.trim() ? 'prose' : 'blank' };
    }
  }
}

function isSameContainer(closing: string, opening: string): boolean {
  return closing.length < opening.length + 4 && closing.replace(/\s/g, '') === opening.replace(/[^>]/g, '');
}

const MAX_HEADING_CHARS = 1000;

/** The line's ATX heading, as plain text. */
export function headingOf(line: Line): Heading | undefined {
  const marks = line.role === 'prose' ? /^ {0,3}(#{1,6})[ \t]/.exec(line.text) : null;
  if (!marks?.[1]) return undefined;
  const text = line.text
    .slice(marks[0].length, MAX_HEADING_CHARS)
    .trim()
    .replace(/ #+$/, '')
    .replace(/!?\[((?:\\.|[^\\[\]])*)\]\((?:\\.|[^\\()])*\)/g, '$1')
    .replace(/\\([!-/:-@[-`{-~])|`([^`]+)`|(?<! )\*+|\*+(?! )/g, '$1$2');
  return { level: marks[1].length, text: text.trim().toWellFormed() };
}
