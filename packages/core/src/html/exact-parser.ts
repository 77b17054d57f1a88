import type { Document, ParentNode } from 'domhandler';
import type { Tokenizer } from 'parse5';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { bulkTokenizer } from './bulk-tokenizer.js';
import { leanTreeAdapter } from './lean-tree.js';
import { library } from './libraries.js';
import { checkAttributeCount, checkDepth, checkTreeSize } from './tree-limits.js';

/** Makes a function that builds the tree of a browser with scripting off. Every rule for that is parse5's own. */
export function exactParser(): (html: string) => Document {
  const lean = leanTreeAdapter();
  const createTokenizer = bulkTokenizer();
  let characters = 0;
  let parts = 0;

  const treeAdapter: typeof lean = {
    ...lean,
    createElement(name, namespace, attributes) {
      parts += 1 + attributes.length;
      checkAttributeCount(attributes.length);
      checkTreeSize(parts, characters);
      return lean.createElement(name, namespace, attributes);
    },
  };

  class LimitedParser extends library('parse5').Parser<Htmlparser2TreeAdapterMap> {
    override tokenizer: Tokenizer = createTokenizer(this);

    override onItemPush(element: ParentNode, tagId: number, isTop: boolean): void {
      checkDepth(Math.max(this.openElements.stackTop + 1, this.activeFormattingElements.entries.length));
      super.onItemPush(element, tagId, isTop);
    }

    /** parse5 takes children off the front one by one, which is quadratic. The recipient is always new and empty. */
    override _adoptNodes(donor: ParentNode, recipient: ParentNode): void {
      recipient.children = donor.children.splice(0);
      for (const child of recipient.children) child.parent = recipient;
    }
  }

  return (html) => {
    characters = html.length;
    parts = 0;
    const parser = new LimitedParser({ treeAdapter, scriptingEnabled: false });
    // HTML Standard §13.2.3.5. Done beforehand, it lets the tokenizer take slices of the text as they are.
    parser.tokenizer.write(html.replace(/\r\n?/g, '\n'), true);
    return parser.document;
  };
}
