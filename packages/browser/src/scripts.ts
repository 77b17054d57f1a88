/** What runs inside a page. It has a world of its own there, so the page's scripts can neither see nor change it. */

/** Waits behind the tasks that the page has queued, so a page that is computing does not pass for quiet. */
export const IS_LOADED = `new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(document.readyState === 'complete');
  port2.postMessage(0);
})`;

export const SCROLL_TO_END = `scrollTo({ top: document.scrollingElement.scrollHeight, behavior: 'instant' })`;

/**
 * The HTML of what is shown: an open shadow root in place of its host's children, each slot filled, and no `noscript`.
 * It is built in a document that loads and runs nothing. Gives null if it has more than `maxChars`.
 */
export const flatHtml = (url: URL, maxChars: number) => `(() => {
  const inert = document.implementation.createHTMLDocument();
  const top = inert.createElement('div');
  const stack = document.documentElement ? [[document.documentElement, top]] : [];
  while (stack.length > 0) {
    const [node, parent] = stack.pop();
    if (node.localName === 'noscript') continue;
    const isSlot = node instanceof HTMLSlotElement && node.getRootNode() instanceof ShadowRoot;
    const copy = isSlot ? parent : parent.appendChild(inert.importNode(node, node.localName === 'template'));
    const children = isSlot ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
    for (const child of [...children].reverse()) stack.push([child, copy]);
  }
  // After pushState, links are relative to another URL than the one that was fetched.
  if (document.baseURI.split('#')[0] !== ${JSON.stringify(url.href)} && !top.querySelector('base[href]'))
    top.querySelector('head')?.prepend(Object.assign(inert.createElement('base'), { href: document.baseURI }));
  const html = (document.doctype ? '<!doctype html>' : '') + top.innerHTML;
  return html.length > ${maxChars} ? null : html;
})()`;
