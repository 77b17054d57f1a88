import type { Statement } from '@mannerly/robots';

/** What the content is for: a search index, a model's answer, or a model's training. */
export const PURPOSES = ['search', 'ai-input', 'ai-train'] as const;
export type Purpose = (typeof PURPOSES)[number];

const USE_OF = { search: 'search', 'ai-input': 'aiInput', 'ai-train': 'aiTrain' } as const;

/** Training is the one purpose that counts as text and data mining. */
export function isMining(purpose: Purpose): boolean {
  return purpose === 'ai-train';
}

/** The statement that reserves a page from the purpose, if any does. Within TDMRep, the last one speaks. */
export function reservationIn(statements: readonly Statement[], purpose: Purpose): Statement | undefined {
  const refusal = statements.find(({ signals }) => signals[USE_OF[purpose]] === false);
  if (refusal || !isMining(purpose)) return refusal;
  const last = statements.findLast(({ signals }) => signals.tdmReserved !== undefined);
  return last?.signals.tdmReserved ? last : undefined;
}
