import { diffForAnyEngine, ENGINE_NAMES } from '@mannerly/robots';
import type { Command } from 'commander';
import { UsageError } from '../../exit.js';
import { oneOf } from './choices.js';
import { conclude } from './output.js';
import { readSource, refuseSharedInput, siteIn, visitOptions } from './source.js';
import { diffLines, fetchLines } from './wording.js';

export async function run(command: Command): Promise<void> {
  const [typedOld = '', typedNew = ''] = command.args;
  const { engine, json } = command.opts<{ engine?: string; json?: boolean }>();
  const engines = engine === undefined ? undefined : [oneOf('--engine', ENGINE_NAMES, engine)];
  refuseSharedInput(typedOld, typedNew);
  const sites = command.args.flatMap((typed) => siteIn(typed) ?? []);
  if (new Set(sites.map(({ host }) => host)).size > 1 && visitOptions(command).headers) {
    throw new UsageError('--header would go to both sites. Give it for one, with --header-for.');
  }
  const [old, current] = [await readSource(typedOld, command), await readSource(typedNew, command)];

  const isRead = old.file !== undefined && current.file !== undefined;
  const diff = old.file && current.file && diffForAnyEngine(old.file, current.file, engines);
  const report = {
    ok: isRead && !diff,
    old: { source: old.name, fetch: old.fetch },
    new: { source: current.name, fetch: current.fetch },
    diff,
  };
  await conclude(json, report, () => [
    ...[old, current].flatMap(({ fetch }) => (fetch ? fetchLines(fetch) : [])),
    ...(diff ? diffLines(diff) : [isRead ? 'No change in meaning.' : 'There is nothing to compare: a fetch failed.']),
  ]);
}
