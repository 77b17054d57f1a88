import { JSDOM, VirtualConsole } from 'jsdom';
import MarkdownIt from 'markdown-it';

const markdownIt = new MarkdownIt({ html: true });

export const documentOf = (html, url) => new JSDOM(html, { url, virtualConsole: new VirtualConsole() }).window.document;

const all = (root, selector) => [...root.querySelectorAll(selector)];
const squashed = (text) => text.replace(/\s+/g, '');
const wordsOf = (node) => squashed(node.textContent);
const exact = (code) => code.replaceAll('\u00a0', ' ').replace(/\n$/, '');

function codeOf(block) {
  const lines = block.localName === 'pre' ? [block] : all(block, '.line');
  return exact(lines.map((line) => line.textContent).join('\n'));
}

function textsIn(node) {
  if (node.nodeType === node.TEXT_NODE) return wordsOf(node);
  return [...node.childNodes].flatMap(textsIn);
}

/** What the generator's own markup says is the page's code, its table cells and its navigation. */
export function expectationsOf(html, { content, navigation }) {
  const document = documentOf(html);
  for (const unread of all(document, 'script, style, noscript, .lineno, .ttc, .headerlink, .permalink'))
    unread.remove();
  const menus = all(document, navigation);
  for (const menu of menus) menu.remove();
  const inContent = (selector) => all(document, `:is(${content}) :is(${selector})`);
  const rest = wordsOf(document.body);
  return {
    code: inContent('pre, div.fragment')
      .filter((block) => wordsOf(block) && !block.querySelector('pre'))
      .map(codeOf),
    cells: inContent('td, th')
      .filter((cell) => !cell.querySelector('table'))
      .map(wordsOf)
      .filter(Boolean),
    // A label that the page also has elsewhere proves nothing.
    navigation: menus.flatMap(textsIn).filter((text) => /\w.*\w/.test(text) && !rest.includes(text)),
  };
}

/** Each of `found` answers for one of `wanted` only. */
function missingFrom(found, wanted) {
  const left = new Map();
  for (const text of found) left.set(text, (left.get(text) ?? 0) + 1);
  return wanted.filter((text) => left.set(text, (left.get(text) ?? 0) - 1).get(text) < 0);
}

/** What a reader of the Markdown does not get, and the navigation that they do. */
export function faultsOf(markdown, expected) {
  const { body } = documentOf(markdownIt.render(markdown));
  const text = wordsOf(body);
  const outsideTables = missingFrom(all(body, 'td, th').map(wordsOf), expected.cells);
  return {
    code: missingFrom(all(body, 'pre').map(codeOf), expected.code),
    outsideTables,
    cells: outsideTables.filter((cell) => !text.includes(cell)),
    navigation: expected.navigation.filter((label) => text.includes(label)),
  };
}
