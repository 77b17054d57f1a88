import type { AccessChange, Diff, Pace, Signals } from '@mannerly/robots';
import type { Change } from './messages.js';

const MAX_NAMED_AGENTS = 8;

function named(agents: string[]): string {
  const names = agents.slice(0, MAX_NAMED_AGENTS).map((agent) => (agent === '*' ? 'any bot not named' : agent));
  const more = agents.length - names.length;
  return names.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export const ruleText = ({ type, pattern }: Pick<AccessChange, 'type' | 'pattern'>) =>
  `“${type === 'allow' ? 'Allow' : 'Disallow'}: ${pattern}”`;

function accessChange(access: AccessChange): Change {
  const { agents, change, edit, line, url } = access;
  const cause = edit === 'added' ? `on line ${line} now applies` : 'no longer applies';
  const detail = `for ${named(agents)}: ${ruleText(access)} ${cause}.`;
  return change === 'opens'
    ? { label: 'Opens', tone: 'good', url, detail }
    : { label: 'Closes', tone: 'bad', url, detail };
}

function paceText({ crawlDelay, requestRates, visitTimes }: Pace): string {
  const parts = [
    ...(crawlDelay ? [`a delay of ${crawlDelay.seconds} s`] : []),
    ...requestRates.map(
      ({ requests, seconds, window }) => `${requests} in ${seconds} s${window ? ' at set hours' : ''}`,
    ),
    ...visitTimes.map(({ line }) => `the visiting hours on line ${line}`),
  ];
  return parts.join(' and ') || 'no limit';
}

const signalsText = (signals: Signals) =>
  Object.entries(signals)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ') || 'none';

/** A comparison in words. */
export function changesIn({ access, pace, signals, cleanParams, sitemaps }: Diff): Change[] {
  return [
    ...access.map(accessChange),
    ...pace.map(({ agents, before, after }) => ({
      label: 'Pace',
      url: undefined,
      detail: `for ${named(agents)}: from ${paceText(before)} to ${paceText(after)}.`,
    })),
    ...signals.map(({ agents, url, before, after }) => ({
      label: 'Signals',
      url,
      detail: `for ${named(agents)}: from ${signalsText(before)} to ${signalsText(after)}.`,
    })),
    ...cleanParams.map(({ edit, param, url }) => ({
      label: 'Clean-param',
      url,
      detail: `now ${edit === 'added' ? 'loses' : 'keeps'} “${param}”.`,
    })),
    ...sitemaps.added.map((url) => ({ label: 'Sitemap', url, detail: 'is added.' })),
    ...sitemaps.removed.map((url) => ({ label: 'Sitemap', url, detail: 'is removed.' })),
  ];
}
