import { type BotCheck, caveatOn, checkBots, PURPOSE_TITLES, signalsText } from '@mannerly/robots';
import type { SiteSignals } from '@mannerly/workbench';
import type { Command } from 'commander';
import { counted } from '../../report.js';
import { oneOf } from './choices.js';
import { conclude, indented, table } from './output.js';
import { readFile, siteIn, visitOptions } from './source.js';
import { gatherTargets } from './targets.js';
import { fetchAndOutcomeLines, numberedRule } from './wording.js';

const verdictOf = ({ verdict }: BotCheck) => (verdict.allowed ? 'allowed' : 'blocked');

function botLines(checks: BotCheck[]): string[] {
  const rows = table(
    checks.map((check) => {
      const { token, owner } = check.bot;
      const { rule } = check.verdict;
      const remark = caveatOn(check.bot);
      return [verdictOf(check), token, owner, [rule && numberedRule(rule), remark && `(${remark})`].join(' ').trim()];
    }),
  );
  return Object.entries(PURPOSE_TITLES).flatMap(([kind, heading]) => {
    const own = rows.filter((_, index) => checks[index]?.bot.purpose === kind);
    return own.length > 0 ? [heading, ...indented(own)] : [];
  });
}

function signalLines(checks: BotCheck[], { statements = [], pageRead }: Partial<SiteSignals>): string[] {
  const stated = checks.map(({ bot, signals }) => ({ token: bot.token, text: signalsText(signals) }));
  const inFile = [...new Set(stated.map(({ text }) => text))].filter(Boolean).map((text) => {
    const tokens = stated.filter((each) => each.text === text).map(({ token }) => token);
    return `robots.txt: ${text}, for ${tokens.length > 5 ? counted(tokens.length, 'bot') : tokens.join(', ')}`;
  });
  const lines = [...inFile, ...statements.map(({ source, signals }) => `${source}: ${signalsText(signals)}`)];
  if (pageRead === false) lines.push('The page could not be read, so its headers and meta tags are unknown.');
  return ['AI signals', ...indented(lines.length > 0 ? lines : ['None stated.'])];
}

async function read(typed: string, site: URL | undefined, target: string, command: Command) {
  if (!site) return { file: await readFile(typed) };
  const { fetchSignals } = await import('@mannerly/workbench');
  const page = new URL(target.startsWith('/') ? site.origin + target : target);
  Object.assign(page, { username: site.username, password: site.password });
  return fetchSignals(page, visitOptions(command, site));
}

export async function run(command: Command): Promise<void> {
  const [typed = '', ...typedUrl] = command.args;
  const { kind, expect, json } = command.opts<{ kind?: string[]; expect?: string; json?: boolean }>();
  const kinds = kind?.map((name) => oneOf('--kind', Object.keys(PURPOSE_TITLES), name));
  const site = siteIn(typed);
  const [url = '/'] = await gatherTargets(typedUrl, undefined, site);
  const { file, ...seen }: Partial<SiteSignals> = await read(typed, site, url, command);

  const bots = file ? checkBots(file, url).filter(({ bot }) => kinds?.includes(bot.purpose) ?? true) : [];
  const misses = bots.filter((check) => expect && verdictOf(check) !== expect).map(({ bot }) => bot.token);
  const report = { ok: file !== undefined && misses.length === 0, url, ...seen, bots };
  await conclude(json, report, () => [
    ...(seen.fetch ? [...fetchAndOutcomeLines(seen.fetch), ''] : []),
    ...(file ? [`Who may fetch ${url}`, '', ...botLines(bots), '', ...signalLines(bots, seen)] : []),
    ...(misses.length > 0 ? ['', `Not ${expect}: ${misses.join(', ')}.`] : []),
  ]);
}
