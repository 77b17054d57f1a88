import type { Cheerio, CheerioAPI } from 'cheerio';
import type { AnyNode, Document, Element } from 'domhandler';
import { library } from './libraries.js';

/** No pseudo-class, of which cheerio has its own, and no sibling, which it may seek outside the context. */
const isPlain = (selector: string) => !/[:+~]/.test(selector.replace(/="[^"\\]*"/g, ''));

/**
 * Makes one loaded cheerio serve any number of documents. `cheerio.load` defines a class for each, which keeps the
 * document alive until a full garbage collection. This replaces internal methods, so cheerio is pinned.
 */
export function sharedCheerio(shared: CheerioAPI): (document: Document, baseURI: string) => CheerioAPI {
  const { compile } = library('css-select');
  const { _findBySelector } = shared.fn;

  Object.assign(shared.fn, {
    _make(this: Cheerio<AnyNode>, selector: AnyNode[] | string, context?: AnyNode) {
      const made = shared(selector, context, this._root ?? undefined, this.options);
      made.prevObject = this;
      return made;
    },

    _findBySelector(this: Cheerio<AnyNode>, selector: string, limit: number) {
      const [root] = this;
      const searchesAll = this.length === 1 && root?.type === 'root' && limit === Number.POSITIVE_INFINITY;
      if (!searchesAll || !isPlain(selector)) return _findBySelector.call(this, selector, limit);
      return this._make(
        descendants(root, compile<AnyNode, Element>(selector, Object.assign({}, this.options), [root])),
      );
    },
  });

  return (document, baseURI) => {
    const $ = (...[selector, context, root = document, options]: Parameters<CheerioAPI>) =>
      shared(selector, context, root, { baseURI, ...options });
    return Object.assign($, shared, { _root: document, _options: Object.assign({}, shared._options, { baseURI }) });
  };
}

/** Several times as fast as cheerio's own walk, which shifts its whole stack at each element. */
function descendants(root: Document, matches: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const pending: AnyNode[] = [];
  let node = root.children[0];
  while (node) {
    if (node.type !== 'text' && 'children' in node) {
      if (node.type !== 'root' && node.type !== 'cdata' && matches(node)) found.push(node);
      if (node.next) pending.push(node.next);
      node = node.children[0] ?? pending.pop();
    } else {
      node = node.next ?? pending.pop();
    }
  }
  return found;
}
