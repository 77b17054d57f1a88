import type { Finding, Severity } from '@mannerly/robots';

export interface SiteFinding extends Finding {
  /** Up to five URLs that show it. */
  urls?: string[];
}

const MAX_EXAMPLES = 5;

/** Gathers URLs under the line that they share, so that one rule gives one finding however many URLs it hits. */
export class ByLine {
  readonly #lines = new Map<number, { pattern: string; urls: Set<string> }>();

  add(rule: { line: number; pattern: string } | undefined, url: string): void {
    if (!rule) return;
    const entry = this.#lines.get(rule.line) ?? { pattern: rule.pattern, urls: new Set() };
    entry.urls.add(url);
    this.#lines.set(rule.line, entry);
  }

  findings(describe: (rule: string, count: number) => SiteFinding): SiteFinding[] {
    return [...this.#lines].map(([line, { pattern, urls }]) => ({
      ...describe(`"Disallow: ${pattern}"`, urls.size),
      line,
      urls: [...urls].slice(0, MAX_EXAMPLES),
    }));
  }
}

/** Something stopped the visit from looking, and the message says what. */
export const notChecked = (severity: Severity, message: string): SiteFinding => ({
  code: 'not-checked',
  severity,
  message,
  fix: 'Remove the cause, and lint again.',
});
