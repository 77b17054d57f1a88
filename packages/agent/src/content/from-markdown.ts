import { budgetFor, type Content, tidyFacts } from './content.js';
import { headingOf, linesOf } from './lines.js';
import { destination } from './syntax.js';

/** A site's own Markdown is returned as it is written, but for its relative links. */
export function fromMarkdown(text: string, url: string): Content {
  const frontMatter = /^---\r?\n(?=[\w-]+:)([\s\S]*?)\n---[ \t\r]*(?:\n|$)/.exec(text)?.[1] ?? '';
  const field = (names: string) =>
    new RegExp(`^(?:${names}):(.*)`, 'm')
      .exec(frontMatter)?.[1]
      ?.trim()
      .replace(/^(["'])(.*)\1$|^[>|][-+]?$/, '$2');
  const spend = budgetFor(text);
  const resolve = (reference: string) => {
    const target = URL.canParse(reference) ? reference : (destination(reference, url) ?? reference);
    spend(target.length);
    return target;
  };

  let heading: string | undefined;
  let markdown = '';
  for (const line of linesOf(text)) {
    if (line.start > frontMatter.length || !frontMatter) heading ??= headingOf(line)?.text;
    markdown += line.role === 'prose' ? withAbsoluteLinks(line.text, resolve) : line.text;
  }
  const facts = tidyFacts({
    title: field('title') || heading || /^\s?(\S.*)\r?\n=+\r?$/m.exec(text)?.[1],
    lang: field('lang|language'),
    description: field('description'),
    published: field('date|published'),
    modified: field('lastmod|modified|updated'),
  });
  return { kind: 'markdown', markdown, ...facts, notes: [] };
}

/** An escape, a run of backticks, or the start of an inline link's or a definition's target. */
const TOKEN = /\\.|(`+)|(\]\(|^ {0,3}\[[^\]^]{1,999}\]: +(?=\S+\s*(?:$|["'(])))([^\s()<>\\`]+)(?=[\s)]|$)/g;

function withAbsoluteLinks(line: string, resolve: (reference: string) => string): string {
  const mayBeIndentedCode = /^(?: {4}|\t)(?!\s*(?:[-+*]|\d+\.) )/.test(line);
  if (mayBeIndentedCode) return line;
  let openTicks: string | undefined;
  return line.replace(TOKEN, (token, ticks?: string, before?: string, reference?: string) => {
    if (ticks) openTicks = ticks === openTicks ? undefined : (openTicks ?? ticks);
    return reference && !openTicks ? before + resolve(reference) : token;
  });
}
