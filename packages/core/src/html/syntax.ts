/** Where each piece of HTML ends, by the tokenizer of the HTML Standard §13.2.5. */

export interface Attribute {
  name: string;
  value: string;
}

export interface Tag {
  name: string;
  isEnd: boolean;
  selfClosing: boolean;
  /** With values as written, and with any repeats. */
  attributes: Attribute[];
  /** The position just past the tag. */
  end: number;
}

// `\s` would also match 0xA0, which here is part of a UTF-8 sequence.
const SPACE = '\\t\\n\\f\\r ';
const TAG_NAME = new RegExp(`</?[a-zA-Z][^${SPACE}/>]*`, 'y');
const ATTRIBUTE_OR_TAG_END = new RegExp(
  `[${SPACE}/]*(?:>|$|([^${SPACE}/>][^${SPACE}/>=]*)` +
    `(?:[${SPACE}]*=[${SPACE}]*(?:"([^"]*)"?|'([^']*)'?|([^${SPACE}>]*)))?)`,
  'y',
);
const PLAIN_ANCHOR = /<a(?: (?!href=)[a-z-]+="[^"]*"){0,8} href="([^"]*)"(?: [a-z-]+="[^"]*"){0,8}>/y;
const COMMENT_END = /--!?>/g;
const SCRIPT_MARK = new RegExp(`<!(?=--)|-->|</?script[${SPACE}/>]`, 'gi');
const RAW_TEXT_ENDS = new Map(
  ['title', 'textarea', 'style', 'xmp', 'iframe', 'noembed', 'noframes'].map((name) => [
    name,
    new RegExp(`</${name}[${SPACE}/>]`, 'gi'),
  ]),
);

/** The elements whose content is text, whatever it looks like. */
export const RAW_TEXT_ELEMENTS = ['script', 'plaintext', ...RAW_TEXT_ENDS.keys()];

/**
 * Makes a function that passes over text and plainly written tags, but for start tags with one of `names`.
 * Most of a page is such, and a regular expression crosses it much faster than a loop can. The pattern matches
 * in only one way, which keeps it linear, and its counts are bounded, which keeps its stack small.
 */
export function skipperUntil(names: string[]): (html: string, from: number) => number {
  const attribute = `[${SPACE}]+[a-zA-Z][\\w:-]*(?:="[^"]*"|='[^']*')?`;
  const tag = `<(?:/|(?!(?:${names.join('|')})[${SPACE}/>]))[a-z][a-z0-9-]*(?:${attribute}){0,32} ?/?>`;
  const run = new RegExp(`[^<]*(?:${tag}[^<]*){0,256}`, 'y');
  return (html, from) => {
    run.lastIndex = from;
    run.test(html);
    return run.lastIndex;
  };
}

/** A short cut past `readTag` for an `<a href="…">` written the usual way, which nearly every tag of interest is. */
export function readPlainAnchor(html: string, start: number): { href: string; end: number } | undefined {
  PLAIN_ANCHOR.lastIndex = start;
  const href = PLAIN_ANCHOR.exec(html)?.[1];
  return href === undefined ? undefined : { href, end: PLAIN_ANCHOR.lastIndex };
}

/** The tag that opens at `start`, if one does. A tag that the input cuts short has no attributes and no name. */
export function readTag(html: string, start: number): Tag | undefined {
  TAG_NAME.lastIndex = start;
  if (!TAG_NAME.test(html)) return undefined;
  const nameEnd = TAG_NAME.lastIndex;
  const isEnd = html[start + 1] === '/';
  const name = lowerAscii(html.slice(start + (isEnd ? 2 : 1), nameEnd));
  const attributes: Attribute[] = [];

  let at = nameEnd;
  while (html[at] !== '>') {
    ATTRIBUTE_OR_TAG_END.lastIndex = at;
    const match = ATTRIBUTE_OR_TAG_END.exec(html);
    at = ATTRIBUTE_OR_TAG_END.lastIndex;
    if (match?.[1] !== undefined) {
      attributes.push({ name: lowerAscii(match[1]), value: match[2] ?? match[3] ?? match[4] ?? '' });
    } else if (match?.[0].endsWith('>')) {
      return { name, isEnd, selfClosing: match[0].endsWith('/>'), attributes, end: at };
    } else {
      return { name: '', isEnd, selfClosing: false, attributes: [], end: html.length };
    }
  }
  return { name, isEnd, selfClosing: false, attributes, end: at + 1 };
}

/** An attribute's value as written. Of two with one name, the first counts. */
export function rawAttribute({ attributes }: Tag, name: string): string | undefined {
  return attributes.find((attribute) => attribute.name === name)?.value;
}

/** The position past a `<` that opens no tag: a comment, a doctype, CDATA (in SVG and MathML only) or mere text. */
export function endOfNonTag(html: string, start: number, allowCdata: boolean): number {
  if (html.startsWith('<!--', start)) return endOfComment(html, start + '<!--'.length);
  if (allowCdata && html.startsWith('<![CDATA[', start)) return past(html, ']]>', start);
  const next = html[start + 1];
  return next === '!' || next === '?' || next === '/' ? past(html, '>', start) : start + 1;
}

/** Where the text of the element `name` ends, given where its content starts. For most elements, at once. */
export function endOfRawText(html: string, name: string, from: number): number {
  if (name === 'script') return endOfScript(html, from);
  if (name === 'plaintext') return html.length;
  const endTag = RAW_TEXT_ENDS.get(name);
  if (!endTag) return from;
  endTag.lastIndex = from;
  return endTag.exec(html)?.index ?? html.length;
}

/** Inside `<!--`, a script may write `<script></script>` without ending itself. */
function endOfScript(html: string, from: number): number {
  let state: 'plain' | 'escaped' | 'nested' = 'plain';
  SCRIPT_MARK.lastIndex = from;
  for (let match = SCRIPT_MARK.exec(html); match; match = SCRIPT_MARK.exec(html)) {
    const [mark] = match;
    if (mark === '-->') {
      state = 'plain';
    } else if (mark === '<!') {
      if (state === 'plain') state = 'escaped';
    } else if (mark.startsWith('</')) {
      if (state !== 'nested') return match.index;
      state = 'escaped';
    } else if (state === 'escaped') {
      state = 'nested';
    }
  }
  return html.length;
}

function endOfComment(html: string, from: number): number {
  if (html.startsWith('>', from) || html.startsWith('->', from)) return past(html, '>', from);
  COMMENT_END.lastIndex = from;
  return COMMENT_END.test(html) ? COMMENT_END.lastIndex : html.length;
}

/** Most names are short and in lower case already, which a loop finds out sooner than `toLowerCase` does. */
function lowerAscii(name: string): string {
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code >= 0x41 && code <= 0x5a) return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }
  return name;
}

function past(html: string, mark: string, from: number): number {
  const at = html.indexOf(mark, from);
  return at === -1 ? html.length : at + mark.length;
}
