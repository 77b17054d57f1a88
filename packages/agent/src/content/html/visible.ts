import type { ChildNode, Element } from 'domhandler';
import { conversionError } from '../content.js';
import { withoutControls } from '../syntax.js';
import { listingIn } from './code.js';
import { hiddenTest } from './hidden.js';
import { Stream } from './streamed.js';
import { isElement, type Survey } from './survey.js';
import { type Box, boxOf, type Child, setOf } from './tree.js';

const NEVER_TEXT = setOf(`
  head title script style template svg canvas iframe object embed audio video map select datalist textarea noembed
  noframes rp`);

/** Every later step recurses. The parser has the same limit, but streamed blocks nest in each other. */
const MAX_DEPTH = 1024;
/** A shorter `noscript` only asks for JavaScript. Some forums put the whole thread in one. */
const NOSCRIPT_CONTENT_CHARS = 200;

/** The page as a reader would see it once it has loaded, and how much text is hidden from them. */
export function visibleTree(survey: Survey): { page: Box; hiddenChars: number } {
  const isHidden = hiddenTest(survey.styles);
  const isUnseen = (element: Element) => isHidden(element) && !holdsMath(element);
  const stream = new Stream(survey);
  let hiddenChars = 0;

  function collect(nodes: ChildNode[], depth: number, into: Child[]): Child[] {
    if (depth > MAX_DEPTH) throw conversionError(`its elements nest more than ${MAX_DEPTH} deep`);
    // Text for screen readers is left out, so its twin for the eye, often a price, must stay.
    let hasTwin: boolean | undefined;
    const isTwin = () => (hasTwin ??= nodes.some((node) => isElement(node) && isUnseen(node)));
    for (const node of stream.fill(nodes)) {
      if (node.type === 'text') into.push(withoutControls(node.data));
      else if (node.type === 'arrival') collect(node.children, depth + 1, into);
      else if (!isElement(node) || NEVER_TEXT.has(node.name)) continue;
      else if (isUnseen(node)) hiddenChars += charsIn(node, survey);
      else {
        // The copy is of the exact size, where an array that was pushed to has room for 17.
        const box = boxOf(node.name, node.attribs, collect(node.children, depth + 1, []).slice());
        const listing = listingIn(box);
        if (listing) into.push(boxOf('pre', box.attribs, listing));
        else if (!isDecoration(box) || (box.name === 'span' && isTwin())) into.push(box);
      }
    }
    return into;
  }

  const children = collect(survey.html?.children ?? [], 0, []);
  // A block with no placeholder must not lose to a `main` that only says "Loading".
  const wrapper = boxOf('html', {}, children).hasMain ? 'main' : 'div';
  for (const segment of stream.rest()) children.push(boxOf(wrapper, {}, collect(segment.children, 0, [])));
  return { page: boxOf('html', {}, children), hiddenChars };
}

/** A formula drawn as a picture has its source beside it, hidden. */
const holdsMath = ({ children }: Element) =>
  children.length === 1 && children.some((child) => isElement(child) && child.name === 'math');

function isDecoration(box: Box): boolean {
  if (box.name === 'noscript') return box.chars < NOSCRIPT_CONTENT_CHARS;
  // Behind an open dialog the whole page is `aria-hidden`, so what holds the title stays.
  return box.attribs['aria-hidden'] === 'true' && !box.hasTitle;
}

function charsIn(element: Element, survey: Survey): number {
  if (NEVER_TEXT.has(element.name) || survey.segments.has(element.attribs.id ?? '')) return 0;
  let chars = 0;
  for (const child of element.children) {
    if (child.type === 'text') chars += child.data.trim().length;
    else if (isElement(child)) chars += charsIn(child, survey);
  }
  return chars;
}
