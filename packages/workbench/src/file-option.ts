import { check } from '@mannerly/fetcher';

export const robotsFile = check.expect<string | Uint8Array>(
  'robots.txt as a string or a Uint8Array',
  (value) => typeof value === 'string' || value instanceof Uint8Array,
);
