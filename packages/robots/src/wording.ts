// The words that the command line and the tester page share.
import type { RuleLine } from './agent-rules.js';
import type { Bot, BotPurpose } from './bots.js';
import type { Pace } from './pace.js';
import type { Signals } from './signals.js';
import type { TimeWindow } from './windows.js';

const MAX_AGENTS_SHOWN = 8;

export const PURPOSE_TITLES: Readonly<Record<BotPurpose, string>> = {
  search: 'Search',
  'ai-training': 'AI training',
  'ai-search': 'AI search',
  user: 'Fetching for a user',
  ads: 'Ads',
  archive: 'Archives',
};

const OBEDIENCE: Record<Bot['obeys'], string> = {
  yes: '',
  'if-named': 'obeys only when named',
  'maybe-not': 'may not obey',
  no: 'said not to obey',
  unknown: 'not known to obey',
};

/** Why a verdict may not tell what the bot fetches. Empty if it does. */
export const caveatOn = ({ control, obeys }: Bot): string =>
  control ? 'governs use, never fetches' : OBEDIENCE[obeys];

export const ruleText = ({ type, pattern }: Pick<RuleLine, 'type' | 'pattern'>): string =>
  `${type === 'allow' ? 'Allow' : 'Disallow'}: ${pattern}`;

export function agentsText(agents: readonly string[]): string {
  const names = agents.map((agent) => (agent === '*' ? 'any crawler without a group of its own' : agent));
  const more = names.length - MAX_AGENTS_SHOWN;
  return names.slice(0, MAX_AGENTS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

const clock = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);
const hours = ({ start, end }: TimeWindow) => `from ${clock(start)} to ${clock(end)} UTC`;

export function paceText({ crawlDelay, requestRates, visitTimes }: Pace): string {
  return [
    ...(crawlDelay ? [`${crawlDelay.seconds} s between requests (line ${crawlDelay.line})`] : []),
    ...requestRates.map(({ requests, seconds, window, line }) => {
      const rate = `${requests} ${requests === 1 ? 'request' : 'requests'} in ${seconds} s`;
      return `${rate}${window ? ` ${hours(window)}` : ''} (line ${line})`;
    }),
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

export function changeText<Value>(
  { before, after }: { before: Value; after: Value },
  textOf: (value: Value) => string,
): string {
  return `was ${textOf(before) || 'none'}; is now ${textOf(after) || 'none'}`;
}
