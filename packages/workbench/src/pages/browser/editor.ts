import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import type { Finding } from '@mannerly/robots';
import { LABELS } from './lists.js';

/**
 * CSS draws the text from an attribute, which keeps it out of the editable content. With a block widget there,
 * typing at the end of the line above it drops the line break.
 */
function noteOn(findings: Finding[]): Decoration {
  const text = findings.map(({ severity, message }) => `${LABELS[severity]}: ${message}`).join('\n');
  return Decoration.line({ class: findings[0]?.severity, attributes: { 'data-findings': text } });
}

/** While the reader is elsewhere on the page, only the editor scrolls. */
const scrollAlone = EditorView.scrollHandler.of((view, { head }) => {
  if (view.hasFocus) return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - view.scrollDOM.clientHeight / 2;
  return true;
});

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
        scrollAlone,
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
    const byLine = Map.groupBy(findings, ({ line }) => line);
    const ranges = [...byLine].flatMap(([line, found]) => (line ? noteOn(found).range(this.#line(line).from) : []));
    if (decidingLine) ranges.push(Decoration.line({ class: 'deciding' }).range(this.#line(decidingLine).from));
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  reveal(line: number): void {
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.#line(line).from, { y: 'center' }) });
  }

  goTo(line: number): void {
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: this.#line(line).to } });
    this.reveal(line);
  }

  #line(number: number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
