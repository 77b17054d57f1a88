import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  WidgetType,
} from '@codemirror/view';
import type { Finding } from '@mannerly/robots';
import { element } from './dom.js';
import { labelOf } from './lists.js';

class FindingWidget extends WidgetType {
  constructor(readonly finding: Finding) {
    super();
  }

  override eq({ finding }: FindingWidget): boolean {
    return finding.message === this.finding.message && finding.severity === this.finding.severity;
  }

  toDOM(): HTMLElement {
    const { severity, message } = this.finding;
    // A screen reader has the list of findings, and should hear only the file here.
    return element('div', { className: `beside ${severity}`, ariaHidden: 'true' }, labelOf(severity), ' ', message);
  }
}

const setMarks = StateEffect.define<DecorationSet>();

/** Marks move with the text until the next answer replaces them. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** CodeMirror draws only the lines in view, which keeps a file of 500 KiB quick to edit. */
export class Editor {
  readonly #view: EditorView;
  readonly #live: Text;

  constructor(parent: HTMLElement, text: string, onEdit: () => void) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        marks,
        EditorView.lineWrapping,
        EditorView.cspNonce.of(document.querySelector('style')?.nonce ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': 'robots.txt', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
      ],
    });
    this.#live = this.#view.state.doc;
  }

  /** The text, unless it is still the live file's. */
  get edited(): string | undefined {
    const { doc } = this.#view.state;
    return doc.eq(this.#live) ? undefined : doc.toString();
  }

  reset(): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: this.#live } });
    this.#view.focus();
  }

  mark(findings: Finding[], decidingLine: number | undefined): void {
    const ranges: Range<Decoration>[] = findings.flatMap((finding) => {
      const widget = Decoration.widget({ widget: new FindingWidget(finding), block: true, side: 1 });
      return finding.line ? widget.range(this.#line(finding.line).to) : [];
    });
    if (decidingLine) ranges.push(Decoration.line({ class: 'deciding' }).range(this.#line(decidingLine).from));
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  /** Scrolls the editor alone, so that the page stays where the reader is. */
  reveal(line: number): void {
    const { scrollDOM } = this.#view;
    const { top } = this.#view.lineBlockAt(this.#line(line).from);
    scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  goTo(line: number): void {
    const { to } = this.#line(line);
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: 'center' }) });
  }

  #line(number: number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
