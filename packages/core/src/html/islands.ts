import { rawAttribute, type Tag } from './syntax.js';

type Namespace = 'html' | 'svg' | 'math';

interface OpenElement {
  name: string;
  /** The namespace that its children are in. */
  content: Namespace;
  /** The depth of the innermost template, this element included; -1 outside any. */
  template: number;
  /** The depth of the nearest ancestor with the same name; -1 if there is none. */
  namesake: number;
}

export const ISLAND_ROOTS = ['svg', 'math', 'template'];

/** Browsers stop nesting here too. */
const MAX_DEPTH = 512;

const setOf = (names: string) => new Set(names.split(' '));

// HTML Standard §13.2.6.5: these cannot be SVG or MathML, so they close it.
const HTML_ONLY = setOf(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta ' +
    'nobr ol p pre ruby s small span strong strike sub sup table tt u ul var',
);
const FONT_STYLES = setOf('color face size');
const OTHER_CONTAINERS = setOf('a article aside button figure footer header label main nav section td th tr');
const HOLDS_HTML = { svg: setOf('foreignobject desc title'), math: setOf('mi mo mn ms mtext') };

/**
 * Follows the parts of a page where tags mean something else: SVG, MathML and templates.
 * Elements are tracked only inside these, so the rest of a page costs nothing.
 */
export class Islands {
  readonly #open: OpenElement[] = [];
  readonly #depthByName = new Map<string, number>();

  get inside(): boolean {
    return this.#open.length > 0;
  }

  get inTemplate(): boolean {
    return this.#template !== -1;
  }

  get inForeignContent(): boolean {
    return this.#content !== 'html';
  }

  /** Takes a start tag, and returns the namespace of its element. */
  start(tag: Tag): Namespace {
    if (this.inForeignContent && isHtmlOnly(tag)) this.#leaveForeignContent();
    const { name } = tag;
    const namespace = !this.inForeignContent && (name === 'svg' || name === 'math') ? name : this.#content;
    const opens = namespace === 'html' ? this.inside || name === 'template' : !tag.selfClosing;
    const depth = this.#open.length;
    if (opens && depth < MAX_DEPTH) {
      this.#open.push({
        name,
        content: contentOf(tag, namespace),
        template: namespace === 'html' && name === 'template' ? depth : this.#template,
        namesake: this.#depthByName.get(name) ?? -1,
      });
      this.#depthByName.set(name, depth);
    }
    return namespace;
  }

  end({ name }: Tag): void {
    if (name === 'p' || name === 'br') this.#leaveForeignContent();
    const depth = this.#depthByName.get(name) ?? -1;
    if (depth !== -1 && depth >= this.#template) {
      while (this.#open.length > depth) this.#pop();
    } else if (HTML_ONLY.has(name) || OTHER_CONTAINERS.has(name)) {
      // What is open around an island is not known; `</div>` most likely closes the parent of an unclosed <svg>.
      this.#leaveForeignContent();
    }
  }

  get #content(): Namespace {
    return this.#open.at(-1)?.content ?? 'html';
  }

  get #template(): number {
    return this.#open.at(-1)?.template ?? -1;
  }

  #leaveForeignContent(): void {
    while (this.inForeignContent) this.#pop();
  }

  #pop(): void {
    const element = this.#open.pop();
    if (element) this.#depthByName.set(element.name, element.namesake);
  }
}

function isHtmlOnly({ name, attributes }: Tag): boolean {
  return HTML_ONLY.has(name) || (name === 'font' && attributes.some((each) => FONT_STYLES.has(each.name)));
}

function contentOf(tag: Tag, namespace: Namespace): Namespace {
  const { name } = tag;
  if (namespace === 'html' || HOLDS_HTML[namespace].has(name)) return 'html';
  const isAnnotation = namespace === 'math' && name === 'annotation-xml';
  const encoding = rawAttribute(tag, 'encoding') ?? '';
  return isAnnotation && /^(?:text\/html|application\/xhtml\+xml)$/i.test(encoding) ? 'html' : namespace;
}
