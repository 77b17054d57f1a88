import type { Tab } from '@mannerly/browser';
import type { Cheerio } from 'cheerio';
import type { Page } from '../page.js';
import type { RenderMode } from '../render/options.js';
import type { CrawlRequest, HttpRequest, Routing } from '../request.js';
import type { FormFields } from './form.js';

/** Each route's name, with the type of the data that its requests carry. */
export type RouteData = Record<string, unknown>;

/** A route and its data. The data is required if the route's type does not allow `undefined`. */
export type To<Data> = {
  [Name in keyof Data & string]: Omit<Routing, 'route' | 'data'> &
    (Name extends 'default' ? { route?: Name } : { route: Name }) &
    (undefined extends Data[Name] ? { data?: Data[Name] } : { data: Data[Name] });
}[keyof Data & string];

export type RouteRequest<Data> = HttpRequest & To<Data>;

/** Elements that were selected with `page.$`. */
// biome-ignore lint/suspicious/noExplicitAny: a selection of any kind of node will do.
export type Selection = Cheerio<any>;

/** A request that names no route takes the one that `follow` is given. */
type Link<Data> = string | URL | RouteRequest<Data> | CrawlRequest<never> | undefined | null;

export interface Context<Data = RouteData, Own = unknown, Item = unknown> {
  page: Page;
  /** The page in its browser, if it was rendered. */
  tab: Tab | undefined;
  /** What the request was given. */
  data: Own;
  /** 0 on the first try. */
  attempts: number;
  /** Aborts when the handler's time is up, or the crawl is aborted. */
  signal: AbortSignal;
  /**
   * Queues the links that a selector or selection matches, a URL, a request, or a list of URLs and requests.
   * With no argument it queues every link of the page.
   */
  follow(target?: Link<Data> | Selection | Iterable<Link<Data>>, to?: To<Data>): void;
  /** Queues a form as a browser would send it, with `fields` in place of the values that it holds. */
  submit(form: string | Selection, fields?: FormFields, to?: To<Data>): void;
  emit(item: Item): void;
  /** Has a file saved in the `files` folder before the page is committed, and returns its path. */
  download(url: string | URL, name?: string): string;
  /** Drops what this try followed and emitted, and fetches the page again behind its host's other URLs. */
  retry(): void;
  /** Lets the crawl finish the work in hand, this page included, and start no more. */
  stop(): void;
}

/** What it follows, emits and downloads counts only if it returns. */
export type Handler<Data = RouteData, Own = unknown, Item = unknown> = (context: Context<Data, Own, Item>) => unknown;

export type Route<Data = RouteData, Own = unknown, Item = unknown> =
  | Handler<Data, Own, Item>
  | {
      /** Statuses that the handler gets as well as 2xx. */
      statuses?: readonly number[];
      /** In place of the crawl's `render`. */
      render?: RenderMode;
      handler: Handler<Data, Own, Item>;
    };

export type Routes<Data = RouteData, Item = unknown> = { [Name in keyof Data]: Route<NoInfer<Data>, Data[Name], Item> };
