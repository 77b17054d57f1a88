import type { Finding, Severity } from '@mannerly/robots';
import { counted, numeral } from '../../numerals.js';
import { type Child, element } from './dom.js';
import type { Answer, Change, Part } from './messages.js';

const MAX_LISTED = 100;
export const LABELS: Record<Severity, string> = { error: 'Error', warning: 'Warning', note: 'Note' };

const labelOf = (severity: Severity) => element('b', { className: `label ${severity}` }, LABELS[severity]);

const remark = (text: string) => element('p', { className: 'quiet' }, text);

function listOf<Item>({ items, total }: Part<Item>, ifEmpty: string, draw: (item: Item) => Child[]): HTMLElement[] {
  if (total === 0) return [remark(ifEmpty)];
  const rows = items.slice(0, MAX_LISTED).map((item) => element('li', {}, ...draw(item)));
  const list = element('ul', { tabIndex: 0 }, ...rows);
  return total > rows.length ? [remark(`Showing the first ${rows.length} of ${numeral(total)}.`), list] : [list];
}

export function findingsList(findings: Part<Finding>, goTo: (line: number) => void): HTMLElement[] {
  return listOf(findings, 'None.', ({ severity, line, message, fix, code }) => [
    labelOf(severity),
    ' ',
    line ? element('button', { className: 'link', onclick: () => goTo(line) }, `Line ${line}`) : '',
    ` ${message}`,
    element('small', {}, `${fix} (${code})`),
  ]);
}

export function changesList({ question, changes, engine, isFullyCompared }: Answer): HTMLElement[] {
  const isEdited = question.edited !== undefined;
  const ifEmpty = isEdited ? 'Nothing: it means the same as the live file.' : 'Nothing yet: this is the live file.';
  const draw = ({ label, tone, url, detail }: Change) => [
    element('b', { className: `label ${tone ?? 'note'}` }, label),
    ' ',
    url ? element('code', {}, url) : '',
    ` ${detail}`,
  ];
  const reading = engine && engine !== 'polite' ? [remark(`As the ${engine} engine reads the file:`)] : [];
  if (isFullyCompared) return [...reading, ...listOf(changes, ifEmpty, draw)];
  const caveat = element('p', { className: 'notice' }, 'Too many rules differ to compare them all.');
  return [caveat, ...listOf(changes, '', draw)];
}

export function statusOf({ question, findings, changes }: Answer): string {
  const found = counted(findings.total, 'finding');
  return question.edited === undefined
    ? `Live file: ${found}.`
    : `Edited: ${found}, ${counted(changes.total, 'change')}.`;
}
