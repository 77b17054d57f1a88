import type { ChildNode, Element } from 'domhandler';

/** What must be known of the whole document before any of it is read, gathered in one walk. */
export interface Survey {
  html: Element | undefined;
  /** The elements that describe the page: `title`, `base`, `meta`, and any with an `itemprop`. */
  descriptors: Element[];
  styles: string[];
  scripts: string[];
  runsScripts: boolean;
  /** React's streamed blocks, by id. */
  segments: Map<string, Element>;
}

export const isElement = (node: ChildNode): node is Element => 'attribs' in node;

export const ownText = (element: Element): string =>
  element.children.map((child) => (child.type === 'text' ? child.data : '')).join('');

export function surveyOf(document: ChildNode[]): Survey {
  const html = document.find(isElement);
  const survey: Survey = { html, descriptors: [], styles: [], scripts: [], runsScripts: false, segments: new Map() };

  function visit(element: Element, isInHidden: boolean): void {
    const { name, attribs } = element;
    const isHidden = 'hidden' in attribs;
    if (name === 'title' || name === 'base' || name === 'meta' || attribs.itemprop) survey.descriptors.push(element);
    if (name === 'style' && /^(?:all|screen|)$/.test(attribs.media ?? '')) survey.styles.push(ownText(element));
    if (name === 'script' && !attribs.type?.includes('json')) {
      survey.runsScripts = true;
      survey.scripts.push(ownText(element));
    }
    // Rows are streamed as `<table hidden><tbody id="S:1">`.
    if (attribs.id && (isHidden || isInHidden) && /S:[\da-f]+$/.test(attribs.id))
      survey.segments.set(attribs.id, element);
    if (name === 'svg') return;
    for (const child of element.children) if (isElement(child)) visit(child, isHidden || isInHidden);
  }

  if (html) visit(html, false);
  return survey;
}
