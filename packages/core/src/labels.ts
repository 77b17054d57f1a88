import type { Counts } from '@mannerly/scheduler';

/** What the store counts endings under. These names are part of the stored format. */
type Group = 'status' | 'error' | 'skip' | 'sitemap';

export function label(group: Group, name: string | number): string {
  return `${group}:${name}`;
}

export function nameOf(labelled: string): string {
  return labelled.slice(labelled.indexOf(':') + 1);
}

export function tally({ labels }: Counts, group: Group): Record<string, number> {
  const inGroup = Object.entries(labels).filter(([labelled, count]) => count > 0 && labelled.startsWith(`${group}:`));
  return Object.fromEntries(inGroup.map(([labelled, count]) => [nameOf(labelled), count]));
}

/** Errors, and the answers that were still 429 or 5xx after their last try. */
export function failureLabels({ labels }: Counts): string[] {
  return Object.keys(labels).filter((labelled) => /^(?:error:|status:(?:429|5))/.test(labelled));
}
