import { CrawlError, check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { withDoorSettings } from './exit.js';
import { type CommonOptions, commonShape, path } from './options.js';
import { type OutputOptions, outputShape } from './output/options.js';
import { isRenderMode } from './render/options.js';
import type { RouterSettings } from './routes/router.js';
import type { Route, RouteData, Routes } from './routes/types.js';
import { checkSelectors, type RowMapper, type RowOptions } from './rows.js';
import { SCOPE_NAMES } from './url/scope.js';

export interface CrawlerOptions<Data = RouteData, Item = unknown>
  extends CommonOptions,
    OutputOptions<Item>,
    RowOptions {
  /** Handlers by name. Seeds go to `default`, and sitemaps feed `sitemap` if there is one. */
  routes?: Routes<Data, Item>;
  /** Handlers that run at once. Default 16. */
  handlerConcurrency?: number;
  /** Default 60000. */
  handlerTimeoutMs?: number;
  /** The folder for `download()`. */
  files?: string;
  /** The size of a download. Default 2 GiB. */
  maxFileBytes?: number;
}

export type CrawlerSettings = RouterSettings & OutputOptions & RowOptions & { routes?: Routes };

const { expect, flag, oneOf, or, text, timeLimit, wholeNumber } = check;

function isRoute(route: unknown): boolean {
  const {
    handler = route,
    statuses = [],
    render = false,
    ...rest
  } = typeof route === 'object' && route ? (route as Record<string, unknown>) : {};
  return (
    typeof handler === 'function' &&
    Array.isArray(statuses) &&
    statuses.every(Number.isInteger) &&
    isRenderMode(render) &&
    Object.keys(rest).length === 0
  );
}

const shape = {
  ...commonShape,
  ...outputShape,
  scope: z.optional(oneOf(SCOPE_NAMES)),
  sitemaps: z.optional(flag),
  select: z.optional(z.record(z.string(), text)),
  each: z.optional(text),
  follow: z.optional(z.readonly(z.array(text))),
  body: z.optional(flag),
  mapper: z.optional(
    expect<RowMapper>(
      '{ name, map }',
      (value) => typeof Object(value).map === 'function' && typeof Object(value).name === 'string',
    ),
  ),
  routes: z.optional(z.record(z.string(), expect<Route>('a handler, or { handler, statuses, render }', isRoute))),
  handlerConcurrency: or(wholeNumber(1), 16),
  handlerTimeoutMs: or(timeLimit, 60_000),
  files: z.optional(path),
  maxFileBytes: or(wholeNumber(1), 2 * 1024 ** 3),
};

export function settingsOf(options: object): CrawlerSettings {
  const checked = withDoorSettings(check.checkOptions(shape, options), options);
  const { routes, follow, extraSitemaps } = checked;
  const rival = routes && (['select', 'each', 'follow', 'body', 'mapper'] as const).find((name) => checked[name]);
  if (rival) throw new CrawlError('ERR_INVALID_OPTION', `\`${rival}\` is for crawls without \`routes\`.`);
  if (routes && !routes.sitemap && (checked.sitemaps || extraSitemaps.length > 0)) {
    throw new CrawlError('ERR_INVALID_OPTION', 'Sitemaps feed the route named "sitemap", and `routes` has none.');
  }
  checkSelectors(checked);
  // Where the user says what to follow, nothing else is fetched, and it need not lie in the seed's folder.
  const isGuided = routes !== undefined || follow !== undefined;
  const sitemaps = checked.sitemaps ?? (!isGuided || routes?.sitemap !== undefined);
  return { ...checked, scope: checked.scope ?? (isGuided ? 'host' : 'prefix'), sitemaps };
}
