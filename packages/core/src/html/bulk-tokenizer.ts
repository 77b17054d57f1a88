import { decodeHTMLAttribute } from 'entities/decode';
import type { Parser, Token, Tokenizer } from 'parse5';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { library } from './libraries.js';
import { type Attribute, readTag } from './syntax.js';

type TreeBuilder = Parser<Htmlparser2TreeAdapterMap>;

const LESS_THAN = 0x3c;
const SPACES = /[\t\n\f ]+/y;
const WORDS = /[^<&\0]+/y;

/**
 * parse5's numbers for "in body", "text" and "in cell", which it does not export. In these insertion modes the spaces
 * after a word go where the word does; in a frameset, for one, they do not.
 */
const PROSE_MODES = [6, 7, 14];

/**
 * parse5's tokenizer builds each string a character at a time. This one takes whole tags and runs of text, and leaves
 * the rest to it. It needs the whole page at once, with no CR. It overrides protected members, so parse5 is pinned.
 */
export function bulkTokenizer(): (builder: TreeBuilder) => Tokenizer {
  const parse5 = library('parse5');
  const { CHARACTER, WHITESPACE_CHARACTER, START_TAG, END_TAG } = parse5.Token.TokenType;
  const { UNKNOWN } = parse5.html.TAG_ID;
  // With one string for each name, the tree is smaller and names compare by address.
  const knownNames = new Map<string, string>(Object.values(parse5.html.TAG_NAMES).map((name) => [name, name]));

  class BulkTokenizer extends parse5.Tokenizer {
    declare protected handler: TreeBuilder;

    protected override _stateData(codePoint: number): void {
      if (!(codePoint === LESS_THAN ? this.#takeTag() : this.#takeText(codePoint))) super._stateData(codePoint);
    }

    protected override _stateRawtext(codePoint: number): void {
      if (!this.#takeText(codePoint)) super._stateRawtext(codePoint);
    }

    protected override _stateScriptData(codePoint: number): void {
      if (!this.#takeText(codePoint)) super._stateScriptData(codePoint);
    }

    /** Only end tags such as `</script a b>` come here. Their attributes mean nothing, and keeping them is quadratic. */
    protected override _leaveAttrName(): void {}

    #takeTag(): boolean {
      const { html, pos } = this.preprocessor;
      const written = readTag(html, pos);
      if (!written?.name) return false;
      const source = html.slice(pos, written.end);
      const tag = (source.includes('\0') && readTag(source.replaceAll('\0', '\uFFFD'), 0)) || written;
      this.preprocessor.pos = written.end - 1;
      this.currentToken = {
        type: tag.isEnd ? END_TAG : START_TAG,
        tagName: knownNames.get(tag.name) ?? tag.name,
        tagID: UNKNOWN,
        selfClosing: tag.selfClosing,
        ackSelfClosing: false,
        attrs: decoded(tag.attributes),
        location: null,
      };
      this.emitCurrentTagToken();
      return true;
    }

    #takeText(codePoint: number): boolean {
      // After a surrogate pair, the position is that of its second half.
      if (codePoint > 0xffff) return false;
      if (codePoint <= 0x20 && this.#takeRun(SPACES, WHITESPACE_CHARACTER)) return true;
      return PROSE_MODES.includes(this.handler.insertionMode) && this.#takeRun(WORDS, CHARACTER);
    }

    #takeRun(run: RegExp, type: Token.CharacterToken['type']): boolean {
      const { html, pos } = this.preprocessor;
      run.lastIndex = pos;
      if (!run.test(html)) return false;
      this.preprocessor.pos = run.lastIndex - 1;
      this._appendCharToCurrentCharacterToken(type, html.slice(pos, run.lastIndex));
      return true;
    }
  }

  return (builder) => new BulkTokenizer(builder.options, builder);
}

/** Decodes the values in place. Of two attributes with one name, the first counts. */
function decoded(attributes: Attribute[]): Attribute[] {
  for (const attribute of attributes) {
    if (attribute.value.includes('&')) attribute.value = decodeHTMLAttribute(attribute.value);
  }
  if (attributes.length < 2) return attributes;
  const seen = new Set<string>();
  return attributes.filter(({ name }) => !seen.has(name) && seen.add(name));
}
