import type { Line } from '../lines.js';
import { type Findings, quote } from './finding.js';
import type { Subject } from './subject.js';

/** RFC 9309 §2.2: only a rule ends a group, though a Crawl-delay or a Sitemap line looks as if it did. */
export function* mergedGroups({ groups, lines }: Subject): Findings {
  const members = new Map([...groups.values()].flat().map((member) => [member.agent.line, member]));
  let previous: Line | undefined;
  for (const [index, agent] of lines.entries()) {
    if (agent.field !== 'user-agent') continue;
    const [first, rules = []] = [previous, members.get(agent.line)?.rules];
    previous = agent;
    if (!first || lines[index - 1] === first || members.get(first.line)?.rules !== rules) continue;
    // A crawler that is merged into `*`, or into a group that blocks nothing, is none the worse for it.
    if (agent.value === '*' || !rules[0]?.value) continue;
    yield {
      code: 'merged-groups',
      severity: 'warning',
      line: first.line,
      message: `Only a rule ends a group, so the rules under ${quote(agent.value)} on line ${agent.line} bind ${quote(first.value)} too.`,
      fix: 'End this group with a rule of its own, such as an empty "Disallow:".',
    };
  }
}
