import { readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { UsageError } from './exit.js';
import { notAUrl, toUrl } from './url.js';

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, such as 10.');
  return Number(text);
}

export function secondsToMs(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('Give seconds, such as 2 or 0.5.');
  // Multiplying is not exact: 1.005 * 1000 gives 1004.9999999999999.
  return Number(`${text}e3`);
}

/** Makes a flag repeatable. */
export const each =
  <T>(parse: (text: string) => T) =>
  (text: string, earlier: T[] = []): T[] => [...earlier, parse(text)];

export function url(text: string): URL {
  const parsed = toUrl(text);
  if (!parsed) throw new UsageError(notAUrl(text));
  return parsed;
}

function splitAt(separator: string, text: string, complaint: string): [string, string] {
  const at = text.indexOf(separator);
  // Commander's own error would repeat the text, which may be a secret.
  if (at < 1) throw new UsageError(complaint);
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

type HeaderRecord = Record<string, string>;

export function header(text: string, earlier: HeaderRecord = {}): HeaderRecord {
  const complaint = "A header needs a name and a value, in quotes, as in --header 'Accept-Language: en'.";
  const [name, value] = splitAt(':', text, complaint);
  // Without the quotes, the value would be taken for a seed.
  if (!value) throw new UsageError(complaint);
  const key = name.toLowerCase();
  const before = Object.hasOwn(earlier, key) ? earlier[key] + (key === 'cookie' ? '; ' : ', ') : '';
  return { ...earlier, [key]: before + value };
}

function splitHost(text: string, complaint: string): [hostname: string, rest: string] {
  const [host, rest] = splitAt('=', text, complaint);
  const hostname = toUrl(host.includes('://') ? host : `https://${host}`)?.hostname;
  if (!hostname) throw new UsageError(complaint);
  return [hostname, rest];
}

export function hostHeader(text: string, earlier: Record<string, { headers: HeaderRecord }> = {}): typeof earlier {
  const complaint = "--header-for needs a host and a header, as in 'example.com=Authorization: Bearer TOKEN'.";
  const [hostname, line] = splitHost(text, complaint);
  return { ...earlier, [hostname]: { headers: header(line, earlier[hostname]?.headers) } };
}

export function hostDelay(text: string): [hostname: string, delayMs: number] {
  const [hostname, seconds] = splitHost(text, '--delay-for needs a host and seconds, as in example.com=5.');
  return [hostname, secondsToMs(seconds)];
}

export function field(text: string, earlier: Record<string, string> = {}): typeof earlier {
  const complaint = "--select needs a name and a selector, as in 'price=.price' or 'image=img@src'.";
  const [name, selector] = splitAt('=', text, complaint);
  // The sign in a[rel=next] is the selector's own.
  if (name.includes('[')) throw new UsageError(complaint);
  if (Object.hasOwn(earlier, name)) throw new UsageError(`--select names "${name}" twice.`);
  return { ...earlier, [name]: selector };
}

export function robotsFile(text: string, earlier: Record<string, Uint8Array> = {}): typeof earlier {
  const [origin, path] = splitAt('=', text, '--robots needs an origin and a file, as in localhost:3000=robots.txt.');
  return { ...earlier, [url(origin).origin]: readNamedFile('--robots', path) };
}

export function signingKey(path: string): object {
  const text = new TextDecoder().decode(readNamedFile('--signing-key', path));
  try {
    return Object(JSON.parse(text));
  } catch {
    // The parser's own message would quote the key.
    throw new UsageError(`--signing-key needs a private key as a JWK, and ${path} is not JSON.`);
  }
}

export function readNamedFile(flag: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    throw new UsageError(`${flag} cannot read ${path} (${(cause as Error).message}).`, { cause });
  }
}
