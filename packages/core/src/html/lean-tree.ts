import type { ChildNode, ParentNode } from 'domhandler';
import type { TreeAdapter } from 'parse5';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { library } from './libraries.js';

/** V8 makes a hash table of an object with no prototype, but not of one whose prototype is empty. */
const NOTHING_INHERITED = Object.freeze(Object.create(null));

/** Builds the nodes that cheerio expects in a fraction of the memory, which is most of what a tree costs. */
export function leanTreeAdapter(): TreeAdapter<Htmlparser2TreeAdapterMap> {
  const { adapter } = library('parse5-htmlparser2-tree-adapter');
  const { Element, Text } = library('domhandler');
  const { HTML } = library('parse5').html.NS;

  return {
    ...adapter,

    createElement(name, namespace, attributes) {
      // The usual adapter adds two tables for attributes' namespaces. Only SVG and MathML have any,
      // but it also writes to them when a second <html> or <body> tag brings more attributes.
      if (namespace !== HTML || name === 'html' || name === 'body') {
        return adapter.createElement(name, namespace, attributes);
      }
      const element = new Element(name, Object.create(NOTHING_INHERITED));
      for (const attribute of attributes) element.attribs[attribute.name] = attribute.value;
      element.namespace = namespace;
      return element;
    },

    appendChild(parent, child) {
      if (parent.children.length > 0) adapter.appendChild(parent, child);
      else adoptFirstChild(parent, child);
    },

    insertText(parent, text) {
      if (parent.children.length > 0) adapter.insertText(parent, text);
      else adoptFirstChild(parent, new Text(text));
    },

    insertBefore,

    insertTextBefore(parent, text, table) {
      if (table.prev?.type === 'text') table.prev.data += text;
      else insertBefore(parent, new Text(text), table);
    },
  };
}

/** What is misplaced in a table goes before it. The usual search for the table, from the front, is quadratic. */
function insertBefore(parent: ParentNode, child: ChildNode, table: ChildNode): void {
  parent.children.splice(parent.children.lastIndexOf(table), 0, child);
  Object.assign(child, { parent, prev: table.prev, next: table });
  if (table.prev) table.prev.next = child;
  table.prev = child;
}

/** A rest parameter: `Array.of` is slow, and V8 may put a literal in the old heap, where it keeps the tree alive. */
const listOf = (...nodes: ChildNode[]) => nodes;

/** Most elements have one child, and `push` would make room for 17. */
export function adoptFirstChild(parent: ParentNode, child: ChildNode): void {
  parent.children = listOf(child);
  child.parent = parent;
}
