import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { testerPage } from '@mannerly/workbench';
import type { Command } from 'commander';
import { UsageError } from '../../exit.js';
import { print } from '../../terminal.js';
import { conclude } from './output.js';
import { readSource, refuseSharedInput, siteIn } from './source.js';
import { gatherTargets } from './targets.js';
import { fetchLines } from './wording.js';

export async function run(command: Command): Promise<void> {
  const [typed = '', ...typedUrls] = command.args;
  const { out, urls: list, json } = command.opts<{ out: string; urls?: string; json?: boolean }>();
  refuseSharedInput(typed, list);
  if (out !== '-' && [typed, list].some((input) => input && resolve(input) === resolve(out))) {
    throw new UsageError(`--out would overwrite ${out}, which is an input.`);
  }
  const urls = await gatherTargets(typedUrls, list, siteIn(typed));
  const { name, site, file, fetch } = await readSource(typed, command);

  if (file) {
    const page = await testerPage({ origin: site?.origin, robots: file, urls });
    if (out === '-') return print(page);
    await writeFile(out, page).catch((cause: Error) => {
      throw new UsageError(`--out cannot write ${out} (${cause.message}).`, { cause });
    });
  }
  const report = { ok: file !== undefined, source: name, fetch, out: file && out };
  await conclude(json, report, () => [
    ...(fetch ? fetchLines(fetch) : []),
    file ? `Wrote ${out}. Open it in a browser; it works offline.` : 'No page was written: the fetch failed.',
  ]);
}
