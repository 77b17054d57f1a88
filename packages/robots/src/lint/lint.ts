import { engineFrom, linesOf, type ParseOptions } from '../parse.js';
import type { Finding } from './finding.js';

export function lint(input: string | Uint8Array, options: ParseOptions = {}): Finding[] {
  const lines = linesOf(input, engineFrom(options));
  const message = 'This rule has no leading slash, so search engines match nothing with it.';
  return lines
    .filter(({ field, value }) => field.endsWith('allow') && /^[^/*]/.test(value))
    .map(({ line }) => ({ code: 'missing-slash', severity: 'error', line, message, fix: 'Start the path with "/".' }));
}
