import {
  type AccessChange,
  agentsText,
  changeText,
  type Diff,
  paceText,
  ruleText,
  signalsText,
} from '@mannerly/robots';
import type { Change } from './messages.js';

function accessChange(access: AccessChange): Change {
  const { agents, change, edit, line, url } = access;
  const cause = edit === 'added' ? `on line ${line} now applies` : 'no longer applies';
  const detail = `for ${agentsText(agents)}: “${ruleText(access)}” ${cause}.`;
  return change === 'opens'
    ? { label: 'Opens', tone: 'good', url, detail }
    : { label: 'Closes', tone: 'bad', url, detail };
}

/** A comparison in words. */
export function changesIn({ access, pace, signals, cleanParams, sitemaps }: Diff): Change[] {
  return [
    ...access.map(accessChange),
    ...pace.map((each) => ({
      label: 'Pace',
      detail: `for ${agentsText(each.agents)}: ${changeText(each, paceText)}.`,
    })),
    ...signals.map((each) => ({
      label: 'Signals',
      url: each.url,
      detail: `for ${agentsText(each.agents)}: ${changeText(each, signalsText)}.`,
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
