import type { CrawlerOptions } from '@mannerly/core';
import { type Command, Option } from 'commander';
import { UsageError } from './exit.js';
import { FLAG_GROUPS, type Given } from './flag-table.js';

type FlagName = keyof Given;

const FLAGS = new Map(
  Object.entries(FLAG_GROUPS).flatMap(([heading, flags]) =>
    Object.entries(flags).map(([name, [syntax, help, parse]]) => {
      const create = (wording = help) => {
        const option = new Option(syntax, wording).helpGroup(`${heading}:`);
        return parse ? option.argParser(parse as (text: string) => unknown) : option;
      };
      return [name as FlagName, { create, option: create() }] as const;
    }),
  ),
);

export function addCrawlerFlags(command: Command, except: FlagName[] = []): void {
  for (const [name, { option }] of FLAGS) if (!except.includes(name)) command.addOption(option);
}

/** The flags of the commands that read pages for a model. */
export const READING_FLAGS = {
  render: true,
  renderMedia: true,
  renderTimeoutMs: true,
  chromium: true,
  purpose: 'ai-input (default), search or ai-train; refuses what a site reserves from it',
} as const;

/** Commander would take the URL in `--render example.com` for the flag's value. */
export function withRenderValue(args: string[]): string[] {
  return args.map((arg, index) => (arg === '--render' && args[index + 1] !== 'auto' ? '--render=always' : arg));
}

/** The flags of everything that fetches. */
const DOOR_FLAGS: FlagName[] = [
  'delayMs',
  'hostDelays',
  'maxWaitMs',
  'userAgent',
  'robotsToken',
  'engine',
  'purpose',
  'signing.key',
  'signing.agent',
  'hosts',
  'allowedDomains',
  'proxy',
  'ca',
  'robots',
  'allowPrivate',
  'privateOrigins',
  'timeoutMs',
  'maxRedirects',
  'maxBodyBytes',
];

/** For a command whose user waits for the answer. `own` adds flags, or rewords their help; `true` keeps it. */
export function addAgentFlags(command: Command, own: Partial<Record<FlagName, string | true>>): void {
  const helps = { maxWaitMs: 'give up if the turn is further off than this (default: 20)', ...own };
  for (const [name, { create }] of FLAGS) {
    const help = helps[name];
    if (help || DOOR_FLAGS.includes(name)) command.addOption(create(help === true ? undefined : help));
  }
}

/** Commander has a default for each --no- flag, which would override the crawler's own and a state's. */
function givenFlags(command: Command): Given {
  const keys = [...FLAGS].map(([name, { option }]) => [name, option.attributeName()] as const);
  const given = keys.filter(([, key]) => command.getOptionValueSource(key) === 'cli');
  return Object.fromEntries(given.map(([name, key]) => [name, command.getOptionValue(key)]));
}

/** The options that the user gave, and no others, under the library's names. The library checks their values. */
export function givenOptions<Options = CrawlerOptions>(command: Command, seedOrigins: string[] = []): Options {
  const {
    hostDelays = [],
    privateOrigins = [],
    'signing.key': key,
    'signing.agent': agent,
    ...options
  } = givenFlags(command);
  for (const [hostname, delayMs] of hostDelays) {
    options.hosts = { ...options.hosts, [hostname]: { ...options.hosts?.[hostname], delayMs } };
  }
  const origins = seedOrigins.concat(privateOrigins);
  if (origins.length > 0) options.allowPrivate ??= origins;
  if (!key !== !agent) throw new UsageError('--signing-key and --signing-agent are needed together.');
  return { ...options, ...(key && { signing: { key, agent } }) } as Options;
}

/** Options of single commands, which are not in the table. */
const OTHER_FLAGS = new Map([
  ['part', '--part'],
  ['maxChars', '--max-chars'],
  ['limit', '--limit'],
]);

const flagFor = (name: string) => FLAGS.get(name as FlagName)?.option.long ?? OTHER_FLAGS.get(name);

/** The library's messages name options as code does, in backticks: `maxPages` becomes --max-pages. */
export const inFlagTerms = (message: string): string =>
  message.replace(/`((\w+)(?:\.\w+)?)[^`]*`/g, (quoted, path, name) => flagFor(path) ?? flagFor(name) ?? quoted);
