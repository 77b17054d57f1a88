const FIELDS = ['url', 'title', 'lang', 'description', 'published', 'modified', 'notes'] as const;

type Described = Partial<Record<(typeof FIELDS)[number], unknown>>;

/** JSON is YAML, but for these characters, which YAML refuses or takes for line ends. */
const NOT_YAML = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g;

const toYaml = (value: unknown) =>
  JSON.stringify(value).replace(NOT_YAML, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A Markdown file that says where it came from. */
export function withFrontMatter(page: Described & { markdown: string }): string {
  const lines = FIELDS.filter((name) => String(page[name] ?? '')).map((name) => `${name}: ${toYaml(page[name])}\n`);
  return `---\n${lines.join('')}---\n\n${page.markdown.trimEnd()}\n`;
}
