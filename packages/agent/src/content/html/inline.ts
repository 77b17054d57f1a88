import { codeSpan, escapeText } from '../syntax.js';

export interface Style {
  link?: string | undefined;
  struck?: boolean;
  strong?: boolean;
  emphasis?: boolean;
  code?: boolean;
}

/** A stretch of text in one style. `isMarkup` is for what is Markdown already: an image or a line break. */
interface Run {
  text: string;
  style: Style;
  isMarkup?: boolean;
}

const LAYERS = ['link', 'struck', 'strong', 'emphasis'] as const;
const DELIMITERS = { struck: '~~', strong: '**', emphasis: '*' };

/** Collects a paragraph's text, with white space collapsed as a browser does. */
export class Paragraph {
  #runs: Run[] = [];
  #gap: '' | ' ' | '\n' = '';

  addText(source: string, style: Style): void {
    // A lone space is left as it is, so most text needs no copy.
    const text = source.replace(/\s{2,}|[^\S ]/g, ' ');
    const words = text.trim();
    if (text.startsWith(' ')) this.#gap ||= ' ';
    if (!words) return;
    // Emphasis around code is dropped: without it, code spans that touch always merge into one.
    this.#add({ text: words, style: style.code ? { code: true, link: style.link } : style });
    if (text.endsWith(' ')) this.#gap = ' ';
  }

  addMarkup(text: string, style: Style): void {
    this.#add({ text, style: { link: style.link }, isMarkup: true });
  }

  addBreak(): void {
    this.#gap = '\n';
  }

  /** Gives the Markdown so far and starts afresh. */
  take(): string {
    const runs = this.#runs;
    this.#runs = [];
    this.#gap = '';
    return runs.length > 0 ? render(runs, 0) : '';
  }

  /** A gap has only the styles of both its sides, so no delimiter ever stands next to a space on its inner side. */
  #add(run: Run): void {
    const before = this.#runs.at(-1)?.style;
    if (before && this.#gap === ' ') this.#runs.push({ text: ' ', style: shared(before, run.style) });
    if (before && this.#gap === '\n') this.#runs.push({ text: '  \n', style: {}, isMarkup: true });
    this.#gap = '';
    this.#runs.push(run);
  }
}

function shared(a: Style, b: Style): Style {
  if (a === b) return a;
  return {
    link: a.link === b.link ? a.link : undefined,
    struck: a.struck && b.struck,
    strong: a.strong && b.strong,
    emphasis: a.emphasis && b.emphasis,
    code: a.code && b.code,
  };
}

function groups<Key>(runs: Run[], keyOf: (run: Run) => Key): { key: Key; runs: Run[] }[] {
  const found: { key: Key; runs: Run[] }[] = [];
  for (const run of runs) {
    const key = keyOf(run);
    const last = found.at(-1);
    if (last && last.key === key) last.runs.push(run);
    else found.push({ key, runs: [run] });
  }
  return found;
}

/** `before` and `after` are the runs on either side, by which a delimiter at the edge is judged. */
function render(runs: Run[], depth: number, before?: Run, after?: Run): string {
  const layer = LAYERS[depth];
  if (!layer) return renderPlain(runs);
  if (!runs.some(({ style }) => style[layer])) return render(runs, depth + 1, before, after);
  const pieces = groups(runs, ({ style }) => style[layer] || undefined);
  return pieces
    .map(({ key, runs }, index) => {
      const left = pieces[index - 1]?.runs.at(-1) ?? before;
      const right = pieces[index + 1]?.runs[0] ?? after;
      if (layer === 'link' && key) return `[${render(runs, depth + 1)}](${key})`;
      const text = render(runs, depth + 1, left, right);
      if (layer === 'link') return right && text.endsWith('!') ? `${text.slice(0, -1)}\\!` : text;
      const fits = key && canDelimit(text[0], edgeOf(left, -1)) && canDelimit(text.at(-1), edgeOf(right, 0));
      return fits ? DELIMITERS[layer] + text + DELIMITERS[layer] : text;
    })
    .join('');
}

/** The character that a neighbouring run puts next to a delimiter. It may be a delimiter of its own. */
function edgeOf(run: Run | undefined, at: 0 | -1): string | undefined {
  if (!run || run.text === ' ') return undefined;
  const { struck, strong, emphasis } = run.style;
  return struck || strong || emphasis ? '*' : run.text.at(at);
}

/** CommonMark §6.2: a delimiter between a letter outside and punctuation inside would be read as a plain asterisk. */
function canDelimit(inside = '', outside = ' '): boolean {
  if (outside === '*' || outside === '~') return false;
  return /[\p{L}\p{N}]/u.test(inside) || /[\s\p{P}]/u.test(outside);
}

function renderPlain(runs: Run[]): string {
  let markdown = '';
  let text = '';
  runs.forEach((run, at) => {
    const [write, next] = [writerOf(run), runs[at + 1]];
    text += run.text;
    // Runs of one kind are written together, since what must be escaped depends on the characters around it.
    if (next && writerOf(next) === write) return;
    markdown += write(text);
    text = '';
  });
  return markdown;
}

const writerOf = ({ isMarkup, style }: Run) => (isMarkup ? String : style.code ? codeSpan : escapeText);
