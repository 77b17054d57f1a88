/*! Includes CodeMirror, © Marijn Haverbeke and others, under the MIT licence: https://codemirror.net */
import type { TesterData } from '../tester-data.js';
import { startAnalyst } from './analyst.js';
import { byId, element, setChildren, setText } from './dom.js';
import { Editor } from './editor.js';
import { Grid } from './grid.js';
import { changesList, findingsList, statusOf } from './lists.js';
import type { Answer, Question } from './messages.js';
import { reasonFor } from './reason.js';
import { readUrlList } from './url-list.js';

const data: TesterData = JSON.parse(byId('data').textContent);
const liveFile = Uint8Array.from(atob(data.bytes), (byte) => byte.charCodeAt(0));

/** The editor scrolls to the deciding line when a verdict is chosen, but not after an edit. */
let shouldReveal = false;

const ask = startAnalyst(liveFile, { question, onAnswer, onError });
const editor = new Editor(byId('editor'), data.text, ask);
const grid = new Grid(byId('grid'), () => {
  shouldReveal = true;
  ask();
});
const urlBox = byId<HTMLTextAreaElement>('urls');

function question(): Question {
  const { urls, notes } = readUrlList(urlBox.value, data.origin);
  setText(byId('url-notes'), notes.join('\n'));
  byId('status').ariaBusy = 'true';
  return {
    edited: editor.edited,
    urls,
    selected: { ...grid.selected, url: Math.min(grid.selected.url, urls.length - 1) },
  };
}

function onAnswer(answer: Answer, isStale: boolean): void {
  const { question, columns, findings, explanation } = answer;
  grid.show(question.urls, columns);
  setChildren(byId('changes'), changesList(answer));
  // The rest points at lines, which may have moved since.
  if (isStale) return;

  const decidingLine = explanation?.rule?.line;
  editor.mark(findings.items, decidingLine);
  if (shouldReveal && decidingLine) editor.reveal(decidingLine);
  shouldReveal = false;
  setChildren(
    byId('findings'),
    findingsList(findings, (line) => editor.goTo(line)),
  );
  setText(byId('reason'), explanation ? reasonFor(explanation) : 'Add a URL above to see the verdicts.');
  setText(byId('status'), statusOf(answer));
  byId('status').ariaBusy = 'false';
  setText(byId('failure'), '');
  byId<HTMLButtonElement>('reset').disabled = question.edited === undefined;
}

function onError(message: string): void {
  setText(byId('failure'), `The results below are out of date. ${message}`);
}

function download(): void {
  const href = URL.createObjectURL(new Blob([editor.edited ?? liveFile], { type: 'text/plain' }));
  element('a', { href, download: 'robots.txt' }).click();
  URL.revokeObjectURL(href);
}

urlBox.value = data.urls.join('\n');
urlBox.oninput = ask;
byId('reset').onclick = () => editor.reset();
byId('download').onclick = download;
self.onbeforeunload = (event) => {
  if (editor.edited !== undefined) event.preventDefault();
};
ask();
