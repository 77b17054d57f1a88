import { createReadStream, existsSync, statSync } from 'node:fs';
import { UsageError } from './exit.js';
import { isLiteralHost, notAUrl, toUrl } from './url.js';

interface Seeds {
  urls: string[];
  /** The origins that the user has plainly chosen, private or not. */
  privateOrigins: string[];
}

export const isLoopback = ({ hostname }: URL) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

function fromArgument(text: string): URL {
  const url = toUrl(text.trim());
  // seeds.txt would pass for a host name.
  if (existsSync(text) && statSync(text).isFile()) {
    throw new UsageError(`${text} is a file. To crawl the URLs in it, use --seeds ${text}`);
  }
  if (!url) throw new UsageError(notAUrl(text));
  return url;
}

async function fromFile(path: string, take: (url: URL) => void): Promise<void> {
  const { readSeedFile } = await import('./seed-file.js');
  if (path === '-') await readSeedFile(process.stdin, 'standard input', take);
  else await readSeedFile(createReadStream(path), path, take);
}

/** Reads every seed before the first is crawled, so that a bad one costs no site a request. */
export async function gatherSeeds(typed: string[], file: string | undefined): Promise<Seeds> {
  const urls: string[] = [];
  const privateOrigins = new Set<string>();
  const add = (url: URL, mayBePrivate: boolean) => {
    urls.push(url.href);
    if (mayBePrivate) privateOrigins.add(url.origin);
  };

  for (const url of typed.map(fromArgument)) add(url, isLiteralHost(url));
  // A list may be somebody else's, so it cannot open the local network.
  if (file !== undefined) await fromFile(file, (url) => add(url, isLoopback(url)));

  if (urls.length > 0) return { urls, privateOrigins: [...privateOrigins] };
  throw new UsageError(
    file === undefined ? 'Give a URL, as in: mannerly crawl example.com' : `--seeds ${file} holds no URLs.`,
  );
}
