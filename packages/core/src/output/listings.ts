import type { Discovery, Store } from '@mannerly/scheduler';
import { failureLabels, label, nameOf } from '../labels.js';
import { SKIP_REASONS, type Skip, type SkipReason, skipOf } from '../skip.js';
import type { RowSource } from './format.js';
import type { Wording } from './options.js';

function toRow(problem: { url?: string; message?: string }, wording: Wording | undefined): string {
  return JSON.stringify(wording && problem.message ? { ...problem, message: wording(problem.message) } : problem);
}

export function itemsIn(store: Store, after?: number, last?: number): RowSource {
  return async function* () {
    for await (const pages of store.keptPages(after, last)) yield pages.flatMap((page) => page.items);
  };
}

/** Each page that is new, changed or gone, with its current rows. */
export function changesIn(store: Store): RowSource {
  return async function* () {
    for await (const pages of store.keptPages()) {
      yield pages
        .filter(({ change }) => change !== 'unchanged')
        .map(({ url, change, items }) => `{"url":${JSON.stringify(url)},"change":"${change}","rows":[${items}]}`);
    }
  };
}

export function failuresIn(store: Store, wording?: Wording): RowSource {
  return async function* () {
    for await (const found of store.unfetched({ queued: false, labels: failureLabels(await store.counts()) })) {
      yield found.map(({ request }) => toRow(request.note ?? { url: request.url }, wording));
    }
  };
}

export function toSkip({ request, skip }: Discovery): Skip {
  if (!skip) return skipOf(request, 'limit');
  return (request.note as Skip | undefined) ?? skipOf(request, nameOf(skip) as SkipReason);
}

/** With `atLimit`, what is still queued counts as skipped for the page limit. */
export function skippedIn(store: Store, atLimit: boolean): AsyncIterable<Discovery[]> {
  return store.unfetched({ queued: atLimit, labels: SKIP_REASONS.map((reason) => label('skip', reason)) });
}

export function skipRowsIn(store: Store, atLimit: boolean, wording?: Wording): RowSource {
  return async function* () {
    for await (const found of skippedIn(store, atLimit)) yield found.map((each) => toRow(toSkip(each), wording));
  };
}
