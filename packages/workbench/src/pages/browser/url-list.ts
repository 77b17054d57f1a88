import { numeral } from '../../numerals.js';

const MAX_URLS = 50;
const MAX_NOTES = 3;

function faultOf(url: string, origin: string | undefined): string | undefined {
  if (url.startsWith('/')) return undefined;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return 'is left out: start it with / or https://.';
  return origin && new URL(url).origin !== origin ? `is left out: this file governs only ${origin}.` : undefined;
}

/** The URLs to test, and what to say about the other lines. */
export function readUrlList(text: string, origin: string | undefined): { urls: string[]; notes: string[] } {
  const urls: string[] = [];
  const faults: string[] = [];
  for (const line of new Set(text.split('\n').map((each) => each.trim()))) {
    if (line === '') continue;
    const fault = faultOf(line, origin);
    if (fault) faults.push(`“${line}” ${fault}`);
    else urls.push(line);
  }
  const notes = faults.slice(0, MAX_NOTES);
  if (faults.length > MAX_NOTES) notes.push(`Lines left out in all: ${numeral(faults.length)}.`);
  if (urls.length > MAX_URLS) notes.push(`The grid shows the first ${MAX_URLS} of ${numeral(urls.length)} URLs.`);
  return { urls: urls.slice(0, MAX_URLS), notes };
}
