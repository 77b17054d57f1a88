import type { Skip, SkipReason } from '@mannerly/core';
import { clip, Sample } from './sample.js';

const MAX_RULES = 200;
const EXAMPLES = 3;

export interface SkipGroup {
  reason: SkipReason;
  /** Absent for a reason that is not robots.txt, and for the rules past the limit. */
  rule?: { origin: string; line: number; text: string };
  urls: Sample<string>;
}

/** Skipped URLs by the line of robots.txt that closed them, or else by their reason. */
export class SkipLog {
  readonly #byRule = new Map<string, SkipGroup>();
  readonly #byReason = new Map<SkipReason, SkipGroup>();

  /** Rules come first, and in each part the largest group. */
  get groups(): SkipGroup[] {
    return [this.#byRule, this.#byReason].flatMap((groups) =>
      [...groups.values()].sort((a, b) => b.urls.count - a.urls.count),
    );
  }

  add(skip: Skip): void {
    (this.#ruleGroup(skip) ?? this.#reasonGroup(skip)).urls.add(clip(skip.url));
  }

  #ruleGroup({ url, reason, rule }: Skip): SkipGroup | undefined {
    if (!rule) return undefined;
    const { origin } = new URL(url);
    const key = `${origin} ${rule.line}`;
    if (!this.#byRule.has(key) && this.#byRule.size < MAX_RULES) {
      const text = structuredClone(clip(`Disallow: ${rule.pattern}`));
      this.#byRule.set(key, { reason, rule: { origin, line: rule.line, text }, urls: new Sample(EXAMPLES) });
    }
    return this.#byRule.get(key);
  }

  #reasonGroup({ reason }: Skip): SkipGroup {
    const group = this.#byReason.get(reason) ?? { reason, urls: new Sample<string>(EXAMPLES) };
    this.#byReason.set(reason, group);
    return group;
  }
}
