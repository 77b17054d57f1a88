import { BLOCKS, type Box, type Child, isBox, textOf } from './tree.js';

const GUTTER = /(?:^|[\s_-])(?:line-?(?:nos?|num(?:ber)?s?)|lnt?|gutter)(?:$|[\s_-])/i;
const LANGUAGE = /(?:^|\s)(?:(?:language|lang|highlight(?:-source)?|src)-|brush: ?|sourceCode )([\w+#.-]{1,30})/;
const NO_LANGUAGE = /^(?:default|none|plain(?:text)?|undefined)$/;

const isLineDiv = (child: Child) => isBox(child) && child.name === 'div' && /\bline\b/.test(child.attribs.class ?? '');

/** The code of an element that sets it without `pre`: by a style, or as one `div` a line. */
export function listingIn({ name, attribs, children, hasCode }: Box): Child[] | undefined {
  if (name === 'xmp' || name === 'listing') return children;
  if (name !== 'div' || hasCode) return undefined;
  const style = attribs.style ?? '';
  if (/white-space\s*:\s*pre/.test(style) && /monospace/.test(style)) return children;
  if (!/code|fragment|highlight|listing|source/i.test(attribs.class ?? '')) return undefined;
  // What stands beside the lines is a tooltip or a toolbar.
  return children.some(isLineDiv) ? children.filter(isLineDiv) : undefined;
}

export function isLineNumbers(box: Box): boolean {
  return box.chars > 0 && GUTTER.test(box.attribs.class ?? '') && isOnlyDigits(box);
}

const isOnlyDigits = (child: Child): boolean =>
  isBox(child) ? child.children.every(isOnlyDigits) : !/[^\d\s]/.test(child);

export function codeOf(pre: Box): string {
  const pieces: string[] = [];
  let isAfterBlock = false;
  const endLine = () => {
    if (pieces.length > 0 && !pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  };

  function visit(child: Child): void {
    if (!isBox(child)) {
      // A line that is a block has ended already; the break after its tag is only the source's layout.
      if (child && !(isAfterBlock && child === '\n')) pieces.push(child);
      isAfterBlock = false;
    } else if (child.name === 'br') {
      pieces.push('\n');
    } else if (child.name !== 'button' && !isLineNumbers(child)) {
      const isLine = BLOCKS.has(child.name) && child.name !== 'td';
      if (isLine) endLine();
      const before = pieces.length;
      for (const inner of child.children) visit(inner);
      if (!isLine) return;
      if (pieces.length === before) pieces.push('\n');
      endLine();
      isAfterBlock = true;
    }
  }

  for (const child of pre.children) visit(child);
  // Editors and highlighters indent with no-break spaces, which no compiler takes.
  return pieces.join('').replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n');
}

/** Highlighters name the language on the `pre`, on the `code` in it or on a wrapper around it. */
export function languageOf({ attribs }: Box): string | undefined {
  const name = attribs['data-language'] ?? attribs['data-lang'] ?? LANGUAGE.exec(attribs.class ?? '')?.[1];
  return name && /^[\w+#.-]{1,30}$/.test(name) && !NO_LANGUAGE.test(name) ? name : undefined;
}

/** A formula's TeX where the page gives it, since MathML's text alone loses fractions and powers. */
export function formulaOf(math: Box): string {
  const parts = math.children.filter(isBox).flatMap((child) => child.children.filter(isBox));
  const tex = parts.find(({ attribs }) => attribs.encoding === 'application/x-tex');
  return math.attribs.alttext ?? textOf(tex ?? math);
}
