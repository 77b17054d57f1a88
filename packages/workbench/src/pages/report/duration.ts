import { numeral } from '../../numerals.js';

/** To the millisecond, because rounding up would flatter a gap. */
export const exactly = (ms: number) => (ms < 1000 ? `${numeral(ms)}\u00a0ms` : `${numeral(ms / 1000)}\u00a0s`);

export function roughly(ms: number): string {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
