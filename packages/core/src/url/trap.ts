const MAX_URL_LENGTH = 2048;
const MAX_REPEATS = 3;
/** Most paths have too few segments to repeat any that often. */
const DEEP_PATH = new RegExp(`^(?:/[^/]*){${MAX_REPEATS}}/`);

function repeatsARun(segments: string[]): boolean {
  for (let run = 1; run * (MAX_REPEATS + 1) <= segments.length; run++) {
    let matched = 0;
    for (let i = run; i < segments.length; i++) {
      matched = segments[i] === segments[i - run] ? matched + 1 : 0;
      if (matched === run * MAX_REPEATS) return true;
    }
  }
  return false;
}

function repeatsAPair(pairs: string[]): boolean {
  return pairs.sort().some((pair, i) => pair !== '' && pair === pairs[i + MAX_REPEATS]);
}

/** Whether a URL looks like one of an endless series, as a wrong relative link makes. */
export function isTrap({ href, pathname, search }: URL): boolean {
  if (href.length > MAX_URL_LENGTH) return true;
  if (DEEP_PATH.test(pathname) && repeatsARun(pathname.slice(1).split('/'))) return true;
  return search !== '' && repeatsAPair(search.slice(1).split('&'));
}
