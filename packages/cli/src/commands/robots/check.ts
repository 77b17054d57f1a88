import {
  BOTS,
  type BotReadings,
  ENGINE_NAMES,
  type EngineName,
  type EngineOutcome,
  type Explanation,
  engineOutcome,
  explain,
  paceText,
  parseForBots,
  productToken,
  signalsText,
} from '@mannerly/robots';
import type { Command } from 'commander';
import { UsageError } from '../../exit.js';
import { counted } from '../../report.js';
import { oneOf } from './choices.js';
import { conclude, indented } from './output.js';
import { readSource, refuseSharedInput, siteIn } from './source.js';
import { gatherTargets } from './targets.js';
import { fetchAndOutcomeLines, numberedRule, outcomeOn } from './wording.js';

interface Flags {
  urls?: string;
  agent?: string[];
  engine?: string[];
  userAgent?: string;
  robotsToken?: string;
  expect?: 'allowed' | 'blocked';
  json?: boolean;
}

interface Result extends Partial<Omit<Explanation, 'allowed'>> {
  url: string;
  agent: string;
  engine: EngineName;
  verdict: 'allowed' | 'blocked' | 'unknown';
  /** Why the rules are not what decides. */
  note?: string;
}

const VERDICTS = { 'allow-all': 'allowed', 'disallow-all': 'blocked', unknown: 'unknown' } as const;

/** Each agent under each engine that was asked for, or else under its own. */
function readersIn({ agent, engine, robotsToken, userAgent }: Flags) {
  const engines = engine?.map((name) => oneOf('--engine', ENGINE_NAMES, name));
  return (agent ?? [robotsToken ?? userAgent ?? 'mannerly']).flatMap((typed) => {
    const token = productToken(typed);
    if (typed !== '*' && (!token || /^[\w-]+,/.test(typed))) {
      throw new UsageError(`--agent needs one crawler's name, such as Googlebot, not "${typed}". Repeat it for more.`);
    }
    const bot = BOTS.find((each) => each.token.toLowerCase() === token.toLowerCase());
    return (engines ?? [bot?.engine ?? 'polite']).map((engine) => ({ agent: token || typed, engine, bot }));
  });
}

type Reader = ReturnType<typeof readersIn>[number];

function judge(readings: BotReadings, url: string, { agent, engine, bot }: Reader, outcome: EngineOutcome): Result {
  if (outcome.effect !== 'rules') return { url, agent, engine, verdict: VERDICTS[outcome.effect], note: outcome.note };
  const { allowed, ...reasons } =
    bot?.engine === engine ? readings.explain(url, bot) : explain(readings.robots(engine), url, agent);
  return { ...reasons, engine, verdict: allowed ? 'allowed' : 'blocked' };
}

function resultLines(result: Result, expected: string | undefined): string[] {
  const { url, agent, engine, verdict, note, group, rule, lost = [], pace, cleanUrl = url, signals } = result;
  const facts = {
    why: note,
    group: !note && (group ? `line ${group.line}: User-agent: ${group.agent}` : 'none applies'),
    wins: group && (rule ? numberedRule(rule) : 'no rule matches'),
    loses: lost.map(numberedRule),
    pace: pace && paceText(pace),
    cleaned: cleanUrl !== url && cleanUrl,
    signals: signalsText(signals),
  };
  const details = Object.entries(facts).flatMap(([label, values]) =>
    [values].flat().flatMap((value) => (value ? [`${label.padEnd(7)}  ${value}`] : [])),
  );
  const miss = expected && verdict !== expected ? `  EXPECTED ${expected}` : '';
  return [`${verdict}  ${url}  for ${agent} (${engine})${miss}`, ...indented(details)];
}

export async function run(command: Command): Promise<void> {
  const [typed, typedUrls] = command.processedArgs as [string, string[]];
  const flags = command.opts<Flags>();
  const { expect, urls: list } = flags;
  refuseSharedInput(typed, list);
  const readers = readersIn(flags);
  const targets = await gatherTargets(typedUrls, list, siteIn(typed));
  const { name, file, fetch } = await readSource(typed, command);

  const readings = parseForBots(file ?? '');
  const outcomeFor = (engine: EngineName) =>
    fetch ? outcomeOn(engine, fetch) : engineOutcome(engine, { status: 200, bytes: file?.length });
  const urls = fetch?.error?.code === 'ERR_ADDRESS_REFUSED' ? [] : targets.length > 0 ? targets : ['/'];
  const results = urls.flatMap((url) => readers.map((each) => judge(readings, url, each, outcomeFor(each.engine))));
  const misses = results.filter(({ verdict }) => expect && verdict !== expect).length;
  const engines = fetch && Object.fromEntries(ENGINE_NAMES.map((engine) => [engine, outcomeFor(engine)]));

  const report = { ok: file !== undefined && misses === 0, source: name, fetch, engines, results };
  await conclude(flags.json, report, () => [
    ...(fetch ? [...fetchAndOutcomeLines(fetch), ''] : []),
    ...results.flatMap((result) => resultLines(result, expect)),
    ...(misses > 0 ? ['', `${misses} of ${counted(results.length, 'verdict')} not ${expect}.`] : []),
  ]);
}
