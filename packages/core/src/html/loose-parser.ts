import type { ChildNode, Document } from 'domhandler';
import { adoptFirstChild } from './lean-tree.js';
import { atFirstUse, library } from './libraries.js';
import { checkDepth } from './tree-limits.js';

const limitedHandler = atFirstUse(
  () =>
    class extends library('domhandler').DomHandler {
      override onopentag(name: string, attributes: Record<string, string>): void {
        checkDepth(this.tagStack.length);
        super.onopentag(name, attributes);
      }

      protected override addNode(node: ChildNode): void {
        const parent = this.tagStack[this.tagStack.length - 1];
        if (parent?.children.length === 0) {
          adoptFirstChild(parent, node);
          this.lastNode = null;
        } else {
          super.addNode(node);
        }
      }
    },
);

/** htmlparser2's tree, which has the tags as written and none that a browser would add. */
export function parseLoosely(text: string, options: { xmlMode: boolean }): Document {
  const handler = new (limitedHandler())(undefined, options);
  new (library('htmlparser2').Parser)(handler, options).end(text);
  return handler.root;
}
