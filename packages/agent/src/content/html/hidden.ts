import type { Element } from 'domhandler';
import { setOf } from './tree.js';

const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:left|top|text-indent)\s*:\s*-\d{4,}|clip\s*:\s*rect\(\s*[01](?:px)?[ ,]+[01](?:px)?[ ,]+[01])/i;
/** Counts only in a `style` attribute: style sheets also set these on the parents of visible text. */
const VANISHING_STYLE = /(?:^|[;\s])(?:font-size|opacity)\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?\s*(?:[;!]|$)/i;
const CLIPPED_STYLE = /^(?=.*overflow\s*:\s*hidden)(?:.*[;\s])?(?:max-)?(?:height|width)\s*:\s*0(?:px)?\s*(?:[;!]|$)/is;
const ANIMATED_STYLE = /transform|transition|animation/i;

/** Linked style sheets are not fetched, but these names mean the same in all of them. */
const HIDING_CLASSES = setOf(`
  hidden d-none is-hidden invisible sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only`);
const SHOWN_ON_WIDE_SCREENS = /(?:^|\s)(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/;

/** Makes the test of whether a reader of the page would not see an element. */
export function hiddenTest(styles: string[]): (element: Element) => boolean {
  const selectors = hidingSelectors(styles.join('\n'));
  return ({ name, attribs }) => {
    // A page that hides all of itself does so only until it has loaded.
    if (name === 'body') return false;
    if (attribs.hidden !== undefined) return attribs.hidden !== 'until-found';
    if (name === 'dialog' && attribs.open === undefined) return true;
    if (attribs.style && isHidingStyle(attribs.style)) return true;
    if (attribs.id && selectors.has(`#${attribs.id}`)) return true;
    if (!attribs.class) return false;
    const isHiding = (word: string) => HIDING_CLASSES.has(word) || selectors.has(`.${word}`);
    return attribs.class.split(/\s+/).some(isHiding) && !SHOWN_ON_WIDE_SCREENS.test(attribs.class);
  };
}

function isHidingStyle(style: string): boolean {
  return (
    HIDING_STYLE.test(style) ||
    CLIPPED_STYLE.test(style) ||
    (VANISHING_STYLE.test(style) && !ANIMATED_STYLE.test(style))
  );
}

/** The lone classes and ids that the page's own CSS hides on every screen, and that no other rule may show again. */
function hidingSelectors(css: string): Set<string> {
  const hiding = new Set<string>();
  const showing = new Set<string>();
  const open: string[] = [];
  for (const [, text = '', brace] of css.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, '').matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') {
      open.push(text.slice(text.lastIndexOf(';') + 1));
      continue;
    }
    const selectors = open.pop() ?? '';
    if (HIDING_STYLE.test(text)) {
      if (open.length === 0) for (const selector of selectors.split(',')) hiding.add(selector.trim());
    } else if (/display|visibility/i.test(text)) {
      for (const [name] of selectors.matchAll(/[.#][\w-]+/g)) showing.add(name);
    }
  }
  for (const name of showing) hiding.delete(name);
  return hiding;
}
