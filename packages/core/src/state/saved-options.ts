import { CrawlError, type DoorOptions, type HostOptions } from '@mannerly/fetcher';
import type { Notes } from '@mannerly/scheduler';

type Options = Record<string, unknown>;

/** Credentials and code are never stored, only the fact that the crawl had them. */
const WITHHELD = ['headers', 'proxy', 'ca', 'routes', 'login', 'middleware', 'resolver', 'mapper', 'signing'];
/** These are for one run alone. Sitemaps are seeds, which a retry does not read and which can hold a password. */
const PASSING = [
  'name',
  'state',
  'refresh',
  'overwrite',
  'out',
  'format',
  'skipped',
  'changes',
  'wording',
  'cache',
  'chromium',
  'extraSitemaps',
];

interface Saved {
  options: string;
  withheld: string[];
}

function encode(this: Options, key: string, value: unknown): unknown {
  const own = this[key];
  if (own instanceof RegExp) return { $regExp: [own.source, own.flags] };
  if (own instanceof Uint8Array) return { $bytes: Buffer.from(own).toString('base64') };
  return own === Infinity ? { $infinity: true } : value;
}

function decode(
  _key: string,
  value: { $regExp?: [string, string]; $bytes?: string; $infinity?: true } | null,
): unknown {
  if (value?.$regExp) return new RegExp(...value.$regExp);
  if (value?.$bytes !== undefined) return Buffer.from(value.$bytes, 'base64');
  return value?.$infinity ? Infinity : value;
}

function hostsOf(options: object): [string, HostOptions][] {
  return Object.entries((options as DoorOptions).hosts ?? {});
}

/** The names of the options that hold what cannot be stored. */
function withheldIn(options: object): string[] {
  const names = WITHHELD.filter((name) => (options as Options)[name] !== undefined);
  return hostsOf(options).some(([, { headers }]) => headers) ? [...names, 'hosts'] : names;
}

/** Keeps the options that a crawl was given, so that its failures can be retried under the same name and pace. */
export function saveOptions(notes: Notes, given: object): Promise<void> {
  const kept = Object.entries(given).filter(([name]) => !PASSING.includes(name) && !WITHHELD.includes(name));
  const hosts = Object.fromEntries(hostsOf(given).map(([host, { headers: _secret, ...pace }]) => [host, pace]));
  const options = JSON.stringify({ ...Object.fromEntries(kept), hosts }, encode);
  return notes.put('options', { options, withheld: withheldIn(given) } satisfies Saved);
}

/** The saved options under those given now. What could not be saved must be given again. */
export async function withSavedOptions<Given extends object>(notes: Notes, given: Given): Promise<Given> {
  const { options = '{}', withheld = [] } = (await notes.get<Saved>('options')) ?? {};
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const missing = withheld.filter((name) => !withheldIn(given).includes(name)).map((name) => `\`${name}\``);
  if (missing.length > 0) {
    const message = `The crawl ran with ${missing.join(' and ')}, which a state never keeps. A retry needs that again.`;
    throw new CrawlError('ERR_INVALID_OPTION', message);
  }
  const { hosts = {}, ...saved } = JSON.parse(options, decode);
  for (const [host, own] of hostsOf(given)) hosts[host] = { ...hosts[host], ...own };
  return { ...saved, ...stated, hosts };
}
