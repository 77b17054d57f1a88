import type { Document, ParentNode } from 'domhandler';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { bulkTokenizer } from './bulk-tokenizer.js';
import { leanTreeAdapter } from './lean-tree.js';
import { library } from './libraries.js';
import { checkDepth, checkElementCount } from './tree-limits.js';

/** Makes a function that builds the tree of a browser with scripting off. Every rule for that is parse5's own. */
export function exactParser(): (html: string) => Document {
  const options = { treeAdapter: leanTreeAdapter(), scriptingEnabled: false };
  const createTokenizer = bulkTokenizer();

  class LimitedParser extends library('parse5').Parser<Htmlparser2TreeAdapterMap> {
    readonly #characters: number;
    #elements = 0;

    constructor(characters: number) {
      super(options);
      this.#characters = characters;
      this.tokenizer = createTokenizer(this);
    }

    override onItemPush(element: ParentNode, tagId: number, isTop: boolean): void {
      checkDepth(this.openElements.stackTop + 1);
      checkElementCount(++this.#elements, this.#characters);
      super.onItemPush(element, tagId, isTop);
    }
  }

  return (html) => {
    const parser = new LimitedParser(html.length);
    // HTML Standard §13.2.3.5. Done beforehand, it lets the tokenizer take slices of the text as they are.
    parser.tokenizer.write(html.replace(/\r\n?/g, '\n'), true);
    return parser.document;
  };
}
