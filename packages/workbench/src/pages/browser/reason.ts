import { type Explanation, ruleText } from '@mannerly/robots';

const MAX_LOSERS = 5;

function causeOf({ rule, group, lost }: Explanation): string {
  if (!group) return 'No group applies to it.';
  const where = `in the group for ${group.agent} (line ${group.line})`;
  if (!rule) return `No rule decides ${where}.`;
  const losers = lost.slice(0, MAX_LOSERS).map(({ line }) => `line ${line}`);
  const beaten = lost.length > 0 ? ` It beats ${losers.join(', ')}${lost.length > MAX_LOSERS ? ' and more' : ''}.` : '';
  return `Line ${rule.line} decides: “${ruleText(rule)}”, ${where}.${beaten}`;
}

/** A verdict and its cause, in words. */
export function reasonFor(explanation: Explanation): string {
  const { agent, allowed, url } = explanation;
  return `${agent} ${allowed ? 'may' : 'may not'} fetch ${url}\n${causeOf(explanation)}`;
}
