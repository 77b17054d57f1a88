import { existsSync } from 'node:fs';
import { UsageError } from '../../exit.js';
import { notAUrl, toUrl } from '../../url.js';
import { inputName, openInput } from './source.js';

/** Lets a path be spelled as a request would spell it. It is never contacted or shown. */
const NO_ORIGIN = 'http://path.invalid';

const toTarget = (text: string) => toUrl(text.startsWith('/') ? NO_ORIGIN + text : text);

/** The URLs and paths to judge, as arguments or in a list, without logins and fragments. None may be another site's. */
export async function gatherTargets(typed: string[], list: string | undefined, site: URL | undefined) {
  const targets: string[] = [];
  const add = ({ origin, pathname, href }: URL) => {
    // `search` would lose a bare question mark, which rules can match.
    const path = pathname + (href.replace(/#.*/, '').match(/\?.*/)?.[0] ?? '');
    if (origin !== NO_ORIGIN && site && origin !== site.origin) {
      throw new UsageError(`${site.origin}/robots.txt does not cover ${origin}${path}: each origin has its own.`);
    }
    targets.push(origin === NO_ORIGIN ? path : origin + path);
  };

  for (const text of typed) {
    if (!text.startsWith('/') && existsSync(text) && text.includes('.')) {
      throw new UsageError(`${text} is a file. To check the URLs in it, use --urls ${text}`);
    }
    // index.html would pass for a host name, and be judged as its home page.
    const url = text.includes('/') ? toTarget(text) : undefined;
    if (!url) throw new UsageError(`${notAUrl(text)} Give a whole URL, or a path that starts with "/".`);
    add(url);
  }
  if (list !== undefined) (await readList(list, toTarget)).forEach(add);
  if (targets.length === 0 && site && !/^\/(robots\.txt)?$/.test(site.pathname + site.search)) add(site);
  return targets;
}

export async function readList(path: string, readUrl = toUrl): Promise<URL[]> {
  if (path !== '-' && !existsSync(path)) throw new UsageError(`There is no file ${path.replace(/.*@/s, '…@')}.`);
  const { readSeedFile } = await import('../../seed-file.js');
  const urls: URL[] = [];
  await readSeedFile(openInput(path), inputName(path), (url) => urls.push(url), readUrl);
  if (urls.length === 0) throw new UsageError(`${inputName(path)} holds no URLs.`);
  return urls;
}
