import {
  type Look,
  type PastLook,
  readHistory,
  type WatchEvent,
  type WatchOptions,
  type WatchResult,
  watchRobots,
} from '@mannerly/workbench';
import type { Command } from 'commander';
import { EXIT, UsageError } from '../../exit.js';
import { givenOptions } from '../../flags.js';
import { isLoopback } from '../../seeds.js';
import { isLiteralHost } from '../../url.js';
import { indented, printLines } from './output.js';
import { refuseSharedInput, siteIn } from './source.js';
import { readList } from './targets.js';
import { diffLines, fetchAndOutcomeLines, statusText } from './wording.js';

interface Flags {
  folder?: string;
  quiet?: boolean;
  history?: boolean;
  days?: number;
  json?: boolean;
}

const EVENTS: Record<WatchEvent, string> = {
  first: 'first seen',
  same: 'unchanged',
  edited: 'edited, with the same meaning',
  changed: 'CHANGED',
  failing: 'FAILING',
};

async function gatherSites(typed: string[]) {
  refuseSharedInput(...typed);
  const sites: URL[] = [];
  const privateOrigins: string[] = [];
  const add = (site: URL, mayBePrivate: boolean) => {
    sites.push(site);
    if (mayBePrivate) privateOrigins.push(site.origin);
  };
  for (const each of typed) {
    const site = siteIn(each);
    if (site) add(site, isLiteralHost(site));
    // A list may be somebody else's, so it cannot open the local network.
    else for (const listed of await readList(each)) add(listed, isLoopback(listed));
  }
  return { sites, privateOrigins };
}

function resultLines({ origin, look, diff, paused, error }: WatchResult): string[] {
  if (!look) return [`${origin}: ERROR. ${error?.message}`];
  if (paused) return [`${origin}: not asked, as it wants a pause until ${look.notBefore} (last: ${statusText(look)})`];
  const heading = `${origin}: ${EVENTS[look.event]}`;
  if (look.event === 'failing') return [heading, ...indented(fetchAndOutcomeLines(look))];
  return [`${heading} (${statusText(look)})`, ...indented(diff ? diffLines(diff) : [])];
}

const minuteOf = ({ at }: Look) => `${at.slice(0, 10)} ${at.slice(11, 16)}`;
const summaryOf = (look: Look) =>
  `${EVENTS[look.event]} (${statusText(look)})${look.version ? `, version ${look.version.slice(0, 12)}` : ''}`;

/** A run of looks that saw the same thing is one line. */
function historyLines(looks: PastLook[]): string[] {
  const runs: { first: PastLook; last: Look; count: number }[] = [];
  for (const look of looks) {
    const run = runs.at(-1);
    if (run && summaryOf(run.first) === summaryOf(look)) Object.assign(run, { last: look, count: run.count + 1 });
    else runs.push({ first: look, last: look, count: 1 });
  }
  return runs.flatMap(({ first, last, count }) => [
    `${minuteOf(first)}  ${summaryOf(first)}${count > 1 ? `, ${count} times until ${minuteOf(last)}` : ''}`,
    ...indented(first.diff ? diffLines(first.diff) : []),
  ]);
}

async function showHistory(sites: URL[], { folder, days, json }: Flags): Promise<void> {
  for (const origin of new Set(sites.map((site) => site.origin))) {
    const looks = await readHistory(origin, { folder, days });
    if (looks.length === 0) process.exitCode = EXIT.failed;
    const lines = looks.length > 0 ? historyLines(looks) : ['Nothing is kept for these days. Is --folder right?'];
    await printLines(
      json ? looks.map((look) => JSON.stringify(look)) : [`${origin} (times in UTC)`, ...indented(lines)],
    );
  }
}

export async function run(command: Command): Promise<void> {
  const flags = command.opts<Flags>();
  const { sites, privateOrigins } = await gatherSites(command.args);
  if (flags.days === 0) throw new UsageError('--days must be 1 or more.');
  if (flags.history) return showHistory(sites, flags);

  async function onResult(result: WatchResult): Promise<void> {
    if (result.alarm) process.exitCode = EXIT.failed;
    if (result.alarm || !flags.quiet) await printLines(flags.json ? [JSON.stringify(result)] : resultLines(result));
  }
  await watchRobots(sites, { ...givenOptions<WatchOptions>(command, privateOrigins), folder: flags.folder, onResult });
}
