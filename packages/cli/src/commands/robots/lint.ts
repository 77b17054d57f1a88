import { ENGINE_NAMES, lint } from '@mannerly/robots';
import type { SiteFinding, SiteLint } from '@mannerly/workbench';
import type { Command } from 'commander';
import { UsageError } from '../../exit.js';
import { url } from '../../flag-values.js';
import { inFlagTerms } from '../../flags.js';
import { counted } from '../../report.js';
import { showLiveLine } from '../../terminal.js';
import { oneOf } from './choices.js';
import { conclude, indented } from './output.js';
import { inputName, readFile, siteIn, visitOptions } from './source.js';
import { fetchLines } from './wording.js';

interface Flags {
  site?: string | true;
  engine?: string;
  maxPages?: number;
  strict?: boolean;
  json?: boolean;
}

type Linted = Partial<SiteLint> & { source: string; findings: SiteFinding[] };

async function lintSource(typed: string, flags: Flags, command: Command): Promise<Linted> {
  const engine = flags.engine === undefined ? undefined : oneOf('--engine', ENGINE_NAMES, flags.engine);
  const own = siteIn(typed);
  const named = typeof flags.site === 'string' ? url(flags.site) : undefined;
  const site = named ?? own;
  if (own && named && own.origin !== named.origin) throw new UsageError('Name one site, or a file and a site.');
  if (flags.site && !site) throw new UsageError(`Name the site to try it on: lint ${typed} --site example.com`);
  if (!flags.site && flags.maxPages !== undefined) throw new UsageError('--max-pages needs --site.');

  const source = own ? `${own.origin}/robots.txt` : inputName(typed);
  if (!site) return { source, findings: lint(await readFile(typed), { engine }) };

  const draft = own ? undefined : await readFile(typed);
  const { lintSite } = await import('@mannerly/workbench');
  const options = { ...visitOptions(command, site), draft, maxPages: flags.site ? flags.maxPages : 0 };
  const endLiveLine = showLiveLine(() => `Looking at ${site.origin}, at the pace that it asks for`);
  return { source, ...(await lintSite(site, options).finally(endLiveLine)) };
}

function findingLines(source: string, { line, severity, code, message, fix, urls = [] }: SiteFinding): string[] {
  const details = [inFlagTerms(message), ...urls.map((each) => `  ${each}`), `Fix: ${inFlagTerms(fix)}`];
  return [`${source}${line ? `:${line}` : ''}: ${severity} ${code}`, ...indented(details), ''];
}

export async function run(command: Command): Promise<void> {
  const flags = command.opts<Flags>();
  const typed = command.args[0] ?? flags.site;
  if (typeof typed !== 'string') throw new UsageError('Name a site or a file, as in: mannerly robots lint robots.txt');
  const linted = await lintSource(typed, flags, command);

  const { source, fetch, pages = 0, findings } = linted;
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  const totals = ['error', 'warning', 'note'].map((severity) => counted(count(severity), severity)).join(', ');
  const ok = count('error') === 0 && !(flags.strict && count('warning') > 0);
  await conclude(flags.json, { ok, ...linted }, () => [
    ...(fetch ? [...fetchLines(fetch), ''] : []),
    ...findings.flatMap((finding) => findingLines(source, finding)),
    `${findings.length > 0 ? totals : 'No findings'}${flags.site ? `, with ${counted(pages, 'page')} read` : ''}.`,
  ]);
}
