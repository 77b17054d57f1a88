import { ENGINE_NAMES, type EngineName, engineOutcome, type Pace, type RuleLine, type Signals } from '@mannerly/robots';
import type { EngineDiff, RobotsFetch } from '@mannerly/workbench';
import { inFlagTerms } from '../../flags.js';
import { counted } from '../../report.js';
import { indented, table } from './output.js';

const MAX_AGENTS_SHOWN = 8;

export const ruleText = ({ line, type, pattern }: Pick<RuleLine, 'line' | 'type' | 'pattern'>) =>
  `line ${line}: ${type === 'allow' ? 'Allow' : 'Disallow'}: ${pattern}`;

const clock = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);
const hours = ({ start, end }: { start: number; end: number }) => `from ${clock(start)} to ${clock(end)} UTC`;

export function paceText({ crawlDelay, requestRates, visitTimes }: Pace): string {
  return [
    ...(crawlDelay ? [`${crawlDelay.seconds} s between requests (line ${crawlDelay.line})`] : []),
    ...requestRates.map(
      ({ requests, seconds, window, line }) =>
        `${counted(requests, 'request')} in ${seconds} s${window ? ` ${hours(window)}` : ''} (line ${line})`,
    ),
    ...visitTimes.map((window) => `visits ${hours(window)} (line ${window.line})`),
  ].join(', ');
}

export function signalsText({ search, aiInput, aiTrain, tdmReserved, tdmPolicy, licenses = [] }: Signals = {}): string {
  const answers = Object.entries({ search, 'ai-input': aiInput, 'ai-train': aiTrain, 'tdm-reserved': tdmReserved });
  return [
    ...answers.flatMap(([name, answer]) => (answer === undefined ? [] : [`${name}=${answer ? 'yes' : 'no'}`])),
    ...(tdmPolicy ? [`policy ${tdmPolicy}`] : []),
    ...licenses.map((url) => `licence ${url}`),
  ].join(', ');
}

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

function agentsText(agents: string[]): string {
  const names = agents.map((agent) => (agent === '*' ? 'any crawler without a group of its own' : agent));
  const more = names.length - MAX_AGENTS_SHOWN;
  return names.slice(0, MAX_AGENTS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function diffLines({ engine, access, pace, signals, cleanParams, sitemaps, complete }: EngineDiff): string[] {
  const byAgents = new Map<string, string[]>();
  const add = (agents: string[], line: string) => {
    const heading = `For ${agentsText(agents)}:`;
    if (!byAgents.get(heading)?.push(line)) byAgents.set(heading, [line]);
  };
  const fromTo = (before: string, after: string) => `was ${before || 'none'}; is now ${after || 'none'}`;
  for (const each of access) {
    const cause = `${each.edit === 'added' ? 'by new' : 'without old'} ${ruleText(each)}`;
    add(each.agents, `${each.change.padEnd(7)} ${each.url}  (${cause})`);
  }
  for (const { agents, before, after } of pace) add(agents, `pace    ${fromTo(paceText(before), paceText(after))}`);
  for (const { agents, url, before, after } of signals) {
    add(agents, `signals ${url}  ${fromTo(signalsText(before), signalsText(after))}`);
  }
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
