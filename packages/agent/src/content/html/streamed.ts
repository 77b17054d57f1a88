/**
 * React streams a page as a shell with placeholders, then hidden blocks, each with a script that moves it into place.
 * This does what those scripts would.
 */

import type { ChildNode, Element } from 'domhandler';
import { isElement, type Survey } from './survey.js';

const MOVE = /\$R[CRS]\("([^"]{1,64})","([^"]{1,64})"/g;

/** A streamed block's content, in the place of its placeholder. */
interface Arrival {
  type: 'arrival';
  children: ChildNode[];
}

export class Stream {
  readonly #unplaced: Survey['segments'];
  readonly #segmentFor = new Map<string, string>();

  constructor({ segments, scripts }: Survey) {
    this.#unplaced = new Map(segments);
    if (segments.size === 0) return;
    for (const [, first = '', second = ''] of scripts.join('\n').matchAll(MOVE)) {
      if (segments.has(first)) this.#segmentFor.set(second, first);
      else this.#segmentFor.set(first, second);
    }
  }

  /** The siblings, with each placeholder and its "Loading" fallback replaced by the block that came for it. */
  fill(siblings: ChildNode[]): (ChildNode | Arrival)[] {
    if (this.#unplaced.size === 0) return siblings;
    let fallbackDepth = 0;
    return siblings.flatMap((node): ChildNode | Arrival | [] => {
      if (fallbackDepth > 0) {
        if (node.type === 'comment' && node.data.startsWith('$')) fallbackDepth++;
        if (node.type === 'comment' && node.data === '/$') fallbackDepth--;
        return [];
      }
      const id = isElement(node) && node.name === 'template' ? node.attribs.id : undefined;
      const block = id && this.#take(this.#segmentFor.get(id) ?? id.replace(/[BP]:/, 'S:'));
      if (!block) return node;
      if (node.prev?.type === 'comment' && node.prev.data === '$?') fallbackDepth = 1;
      return { type: 'arrival', children: block.children };
    });
  }

  /** The blocks for which no placeholder was found. */
  *rest(): Generator<Element> {
    for (const [id, segment] of this.#unplaced) {
      this.#unplaced.delete(id);
      yield segment;
    }
  }

  #take(id: string): Element | undefined {
    const segment = this.#unplaced.get(id);
    this.#unplaced.delete(id);
    return segment;
  }
}
