/** A visible element, with sums over all that it holds, so that no later step has to walk it to judge it. */
export interface Box {
  name: string;
  attribs: Record<string, string | undefined>;
  children: Child[];
  /** Characters of text other than white space, and how many of them are in links. */
  chars: number;
  linkChars: number;
  hasCode: boolean;
  hasTable: boolean;
  hasHeading: boolean;
  /** An `h1` that is more than a link, as a site's logo is. */
  hasTitle: boolean;
  hasMain: boolean;
  hasControl: boolean;
  hasSearchField: boolean;
  mentionsCookies: boolean;
  mentionsConsent: boolean;
  /** The first `<time datetime>`. */
  date: string | undefined;
}

export type Child = Box | string;

export const isBox = (child: Child): child is Box => typeof child !== 'string';
export const isHeading = (name: string): boolean => name.length === 2 && /h[1-6]/.test(name);
export const isMain = ({ name, attribs }: Pick<Box, 'name' | 'attribs'>): boolean =>
  name === 'main' || attribs.role === 'main';
export const proseOf = (box: Box): number => box.chars - box.linkChars;
export const linkShare = (box: Box): number => box.linkChars / (box.chars || 1);
export const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const BLOCKS = setOf(`
  address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th
  thead tr ul`);

export function boxOf(name: string, attribs: Box['attribs'], children: Child[]): Box {
  const box: Box = {
    name,
    attribs,
    children,
    chars: 0,
    linkChars: 0,
    hasCode: name === 'pre',
    hasTable: name === 'table',
    hasHeading: isHeading(name),
    hasTitle: false,
    hasMain: isMain({ name, attribs }),
    hasControl: name === 'button' || name === 'input',
    hasSearchField: name === 'input' && /search/i.test(`${attribs.type} ${attribs.id} ${attribs.placeholder}`),
    mentionsCookies: false,
    mentionsConsent: false,
    date: name === 'time' ? attribs.datetime : undefined,
  };
  for (const child of children) {
    if (isBox(child)) {
      box.chars += child.chars;
      box.linkChars += child.linkChars;
      box.hasCode ||= child.hasCode;
      box.hasTable ||= child.hasTable;
      box.hasHeading ||= child.hasHeading;
      box.hasTitle ||= child.hasTitle;
      box.hasMain ||= child.hasMain;
      box.hasControl ||= child.hasControl;
      box.hasSearchField ||= child.hasSearchField;
      box.mentionsCookies ||= child.mentionsCookies;
      box.mentionsConsent ||= child.mentionsConsent;
      box.date ??= child.date;
    } else {
      for (let index = 0; index < child.length; index++) if (child.charCodeAt(index) > 32) box.chars++;
      box.mentionsCookies ||= /cookies/i.test(child);
      box.mentionsConsent ||= /accept|agree|consent|got it|uses? cookies|akzept|acept|accett/i.test(child);
    }
  }
  if (name === 'a' && attribs.href !== undefined) box.linkChars = box.chars;
  // Links in code are cross-references, and no sign of a menu.
  if (name === 'pre') box.linkChars = 0;
  if (name === 'h1') box.hasTitle = proseOf(box) > 0;
  return box;
}

export function textOf(child: Child): string {
  return isBox(child) ? child.children.map(textOf).join('') : child;
}

/** The outermost descendants that pass the test, in order. */
export function findAll(box: Box, test: (box: Box) => boolean, found: Box[] = []): Box[] {
  for (const child of box.children) {
    if (!isBox(child)) continue;
    if (test(child)) found.push(child);
    else findAll(child, test, found);
  }
  return found;
}

export const find = (box: Box, test: (box: Box) => boolean): Box | undefined =>
  test(box) ? box : findAll(box, test)[0];
