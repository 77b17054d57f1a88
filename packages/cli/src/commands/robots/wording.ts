import {
  agentsText,
  changeText,
  ENGINE_NAMES,
  type EngineDiff,
  type EngineName,
  engineOutcome,
  paceText,
  type RuleLine,
  ruleText,
  signalsText,
} from '@mannerly/robots';
import type { RobotsFetch } from '@mannerly/workbench';
import { inFlagTerms } from '../../flags.js';
import { counted } from '../../report.js';
import { indented, table } from './output.js';

export const numberedRule = (rule: RuleLine) => `line ${rule.line}: ${ruleText(rule)}`;

export function statusText({ status, error, bytes, longer, contentType }: RobotsFetch): string {
  if (error) return `no answer. ${inFlagTerms(error.message)}`;
  if (status >= 300) return String(status);
  return `${status}, ${longer ? 'at least ' : ''}${counted(bytes, 'byte')}${contentType ? `, ${contentType}` : ''}`;
}

export function fetchLines(fetch: RobotsFetch): string[] {
  const hops = fetch.redirects.map(({ url, status }) => `${url}: ${status}, redirects to`);
  return [...hops, `${fetch.url}: ${statusText(fetch)}`];
}

export const outcomeOn = (engine: EngineName, { status, bytes, redirects }: RobotsFetch) =>
  engineOutcome(engine, { status: status || undefined, bytes, redirects: redirects.length });

/** The fetch, and what the engines do on it. Those that do the same share a line. */
export function fetchAndOutcomeLines(fetch: RobotsFetch): string[] {
  const engines = new Map<string, EngineName[]>();
  for (const engine of ENGINE_NAMES) {
    const { note } = outcomeOn(engine, fetch);
    engines.set(note, [...(engines.get(note) ?? []), engine]);
  }
  const rows = [...engines].map(([note, names]) => [engines.size > 1 ? names.join(', ') : 'every engine', note]);
  // The address guard's refusal is ours alone, and says nothing of what engines meet.
  return [...fetchLines(fetch), ...(fetch.error?.code === 'ERR_ADDRESS_REFUSED' ? [] : indented(table(rows)))];
}

export function diffLines({ engine, access, pace, signals, cleanParams, sitemaps, complete }: EngineDiff): string[] {
  const byAgents = new Map<string, string[]>();
  const add = (agents: string[], line: string) => {
    const heading = `For ${agentsText(agents)}:`;
    if (!byAgents.get(heading)?.push(line)) byAgents.set(heading, [line]);
  };
  for (const each of access) {
    const cause = `${each.edit === 'added' ? 'by new' : 'without old'} ${numberedRule(each)}`;
    add(each.agents, `${each.change.padEnd(7)} ${each.url}  (${cause})`);
  }
  for (const each of pace) add(each.agents, `pace    ${changeText(each, paceText)}`);
  for (const each of signals) add(each.agents, `signals ${each.url}  ${changeText(each, signalsText)}`);
  return [
    ...(engine === 'polite' ? [] : [`As the engine ${engine} reads them:`]),
    ...[...byAgents].flatMap(([heading, lines]) => [heading, ...indented(lines)]),
    ...cleanParams.map(
      ({ param, edit, url }) =>
        `Clean-param: ${param} is ${edit === 'added' ? 'now' : 'no longer'} dropped from ${url}`,
    ),
    ...sitemaps.added.map((url) => `Sitemap added: ${url}`),
    ...sitemaps.removed.map((url) => `Sitemap removed: ${url}`),
    ...(complete ? [] : ['The files differ in too many rules to compare them all. There may be more changes.']),
  ];
}
