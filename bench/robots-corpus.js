import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ORIGIN = 'https://site.example';
/** mannerly reads no further, so neither side is given more. */
const MAX_BYTES = 500 * 1024;
const ORDINARY_PATHS = [
  '/',
  '/about',
  '/news/2024/05/spring-tides.html',
  '/products/list?page=2&sort=price',
  '/en/help/',
];

/** Every other URL is an ordinary one. The rest are made from rules, taken at even steps through the file. */
function urlsFor(text, count) {
  const patterns = [...text.matchAll(/^(?:dis)?allow: *(\/[^\s#]*)/gim)].map(([, pattern]) => pattern);
  return Array.from({ length: count }, (_, n) => {
    const pattern = n % 2 === 1 && patterns[Math.floor((n / count) * patterns.length)];
    const path = pattern ? pattern.replaceAll('*', 'x').replace(/\$$/, '') : ORDINARY_PATHS[n % ORDINARY_PATHS.length];
    return new URL(ORIGIN + path).href;
  });
}

/** The folder's files, the largest first, each with URLs to check. */
export function readCorpus(folder, urlsPerFile) {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name)))
    .sort((a, b) => b.length - a.length)
    .map((bytes) =>
      bytes.toString('utf8', 0, bytes.length > MAX_BYTES ? bytes.lastIndexOf('\n', MAX_BYTES - 1) + 1 : MAX_BYTES),
    )
    .map((text) => ({ text, urls: urlsFor(text, urlsPerFile) }));
}
