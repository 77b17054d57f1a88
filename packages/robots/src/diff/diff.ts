import { Budget } from '../budget.js';
import { type Cohort, cohortsOf, setKey, sizeOf } from '../cohorts.js';
import { groupLines, preambleOf, type Section } from '../groups.js';
import type { Line } from '../lines.js';
import { engineFrom, type ParseOptions } from '../options.js';
import { linesOf } from '../parse.js';
import { sitemapsIn } from '../robots.js';
import { SignalLines } from '../signal-lines.js';
import { type AccessChange, accessChanges } from './access.js';
import { type CleanParamChange, cleanParamChanges } from './clean-params.js';
import { type PaceChange, paceChanges } from './pace.js';
import { type SignalChange, signalChanges } from './signals.js';

export interface Diff {
  /** Also true when the comparison is not complete, so that no release passes unexamined. */
  readonly changed: boolean;
  /** False when the files differ in too many entangled rules to compare them all. What is listed still holds. */
  readonly complete: boolean;
  readonly access: AccessChange[];
  readonly pace: PaceChange[];
  readonly signals: SignalChange[];
  readonly cleanParams: CleanParamChange[];
  readonly sitemaps: { readonly added: string[]; readonly removed: string[] };
}

/** Enough to replace every line of a 500 KiB file of plain paths. */
const MAX_STEPS = 12_000_000;

/** What changes in meaning from one robots.txt to the next, as one engine reads them. */
export function diff(oldInput: string | Uint8Array, newInput: string | Uint8Array, options: ParseOptions = {}): Diff {
  const engine = engineFrom(options);
  const { syntax } = engine;
  const [old, current] = [linesOf(oldInput, engine), linesOf(newInput, engine)];
  const versions = { before: groupLines(old, syntax), after: groupLines(current, syntax), engine };
  const budget = new Budget(MAX_STEPS);
  const compare = <Change>(section: Section, changesOf: (cohort: Cohort) => Change[], all = false) =>
    cohortsOf(versions, section, all).flatMap((cohort) =>
      !budget.isSpent && budget.spend(sizeOf(cohort, section)) ? changesOf(cohort) : [],
    );

  const [oldLicenses, licenses] = [licensesAbove(old), licensesAbove(current)];
  const signalChangesOf = ({ agents, before, after }: Cohort) => {
    budget.spend(20 * (oldLicenses.length + licenses.length));
    return signalChanges(
      agents,
      SignalLines.of(before, oldLicenses, syntax),
      SignalLines.of(after, licenses, syntax),
      budget,
    );
  };
  const lists = {
    pace: compare('pace', (cohort) => paceChanges(cohort, engine)),
    access: compare('rules', (cohort) => accessChanges(cohort, syntax, budget)),
    signals: compare('signals', signalChangesOf, valuesKey(oldLicenses) !== valuesKey(licenses)),
    cleanParams: cleanParamChanges(old, current, engine, budget),
  };
  const [before, after] = [sitemapsIn(old, syntax), sitemapsIn(current, syntax)];
  const sitemaps = { added: without(after, before), removed: without(before, after) };
  const changed = budget.isSpent || Object.values({ ...lists, ...sitemaps }).some(({ length }) => length > 0);
  return { changed, complete: !budget.isSpent, ...lists, sitemaps };
}

const licensesAbove = (lines: readonly Line[]) => preambleOf(lines).filter(({ field }) => field === 'license');
const valuesKey = (lines: readonly Line[]) => setKey(lines.map(({ value }) => value));

function without(urls: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return urls.filter((url) => !known.has(url));
}
