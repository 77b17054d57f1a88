import type { Incomplete, Snapshot } from '@mannerly/browser';
import { Body, decodeText, type ErrorCode, header, httpUrl, type ResponseHeaders } from '@mannerly/fetcher';
import { type Signals, type Statement, signalsOf, statementsInHeaders, statementsInMetas } from '@mannerly/robots';
import type { FrontierRequest } from '@mannerly/scheduler';
import type { CheerioAPI } from 'cheerio';
import { type RobotsDirectives, robotsDirectives } from './html/directives.js';
import { jsonLdOf, loadDom, type Parser } from './html/dom.js';
import { type HtmlScan, scanHtml } from './html/scan.js';
import { isHtml, mediaType } from './media-type.js';

export interface PageError {
  code: ErrorCode;
  message: string;
}

/** What one request gave. Everything that is read from the body costs nothing until it is used. */
export interface Page {
  /** After redirects. */
  readonly url: string;
  readonly requestedUrl: string;
  /** 0 if no answer came; `error` then says why. */
  readonly status: number;
  readonly error: PageError | undefined;
  /** Names are in lower case. */
  readonly headers: ResponseHeaders;
  /** Without parameters, such as `text/html`. */
  readonly contentType: string | undefined;
  readonly depth: number;
  /** The page or sitemap where the URL was first met. */
  readonly referrer: string | undefined;
  readonly title: string | undefined;
  readonly lang: string | undefined;
  readonly canonical: string | undefined;
  readonly noindex: boolean;
  readonly nofollow: boolean;
  /** What the site says about the use of this page, whatever the `purpose`. Undefined if it says nothing. */
  readonly signals: Signals | undefined;
  /** What a 402 asks for the page, such as `USD 0.02`. */
  readonly price: string | undefined;
  /** Every http and https link, absolute and without its fragment, whether or not the crawl follows it. */
  readonly links: string[];
  /** False for a body that is not text, unless `binaries` is set. It then reads as empty. */
  readonly downloaded: boolean;
  /** Whether the body is what Chromium made of it. */
  readonly rendered: boolean;
  /** Set if it was rendered with a script, or a script's data, missing. */
  readonly incomplete: Incomplete | undefined;
  readonly bytes: Buffer;
  /** The body, decoded by its charset. */
  readonly text: string;
  /** The body in cheerio. */
  readonly $: CheerioAPI;
  /** The objects in its JSON-LD scripts, with lists and `@graph` unpacked. A broken script is passed over. */
  readonly jsonLd: Record<string, unknown>[];
  /** The body as JSON. Throws if it is not. */
  json<T = unknown>(): T;
}

export interface Answer {
  status: number;
  headers: ResponseHeaders;
  body?: Body;
  stated?: readonly Statement[];
  error?: PageError;
  /** Replaces the body. */
  snapshot?: Snapshot;
}

const NOTHING_FOUND: HtmlScan = { links: [], metas: [] };
const CANONICAL_HEADER = /<([^<>]*)>[^<]*;\s*rel="?canonical\b/i;

export interface PageSettings {
  robotsToken: string;
  parser: Parser;
}

export class FetchedPage implements Page {
  readonly url: string;
  readonly requestedUrl: string;
  readonly status: number;
  readonly error: PageError | undefined;
  headers: ResponseHeaders;
  contentType: string | undefined;
  readonly depth: number;
  readonly referrer: string | undefined;
  #body: Body | undefined;
  #snapshot: Snapshot | undefined;
  readonly #stated: readonly Statement[];
  readonly #settings: PageSettings;
  #scanned: HtmlScan | undefined;
  #directives: RobotsDirectives | undefined;
  #text: string | undefined;
  #dom: CheerioAPI | undefined;

  constructor(
    request: Pick<FrontierRequest, 'url' | 'redirects' | 'depth' | 'referrer'>,
    answer: Answer,
    settings: PageSettings,
  ) {
    this.url = request.url;
    this.requestedUrl = request.redirects?.[0] ?? request.url;
    this.status = answer.status;
    this.error = answer.error;
    this.headers = answer.headers;
    this.contentType = mediaType(answer.headers);
    this.depth = request.depth;
    this.referrer = request.referrer;
    this.#body = answer.body;
    this.#stated = answer.stated ?? [];
    this.#settings = settings;
    if (answer.snapshot) this.show(answer.snapshot);
  }

  /** From now on the page is what its browser has shown. */
  show(snapshot: Snapshot): void {
    this.#snapshot = snapshot;
    this.#body = Body.of(snapshot.html);
    this.contentType ??= 'text/html';
    this.headers = { ...this.headers, 'content-type': `${this.contentType}; charset=utf-8` };
    this.#scanned = this.#directives = this.#text = this.#dom = undefined;
  }

  get rendered(): boolean {
    return this.#snapshot !== undefined;
  }

  get incomplete(): Incomplete | undefined {
    return this.#snapshot?.incomplete;
  }

  get downloaded(): boolean {
    return this.#body !== undefined;
  }

  get bytes(): Buffer {
    return this.#body?.bytes() ?? Buffer.alloc(0);
  }

  get text(): string {
    this.#text ??= decodeText(this.bytes, header(this.headers, 'content-type'));
    return this.#text;
  }

  get $(): CheerioAPI {
    this.#dom ??= loadDom(this.text, this.#settings.parser, this.contentType, this.url);
    return this.#dom;
  }

  json<T>(): T {
    return JSON.parse(this.text);
  }

  get jsonLd(): Record<string, unknown>[] {
    return jsonLdOf(this.$);
  }

  get scan(): HtmlScan {
    this.#scanned ??= isHtml(this.contentType)
      ? scanHtml(this.bytes, header(this.headers, 'content-type'))
      : NOTHING_FOUND;
    return this.#scanned;
  }

  /** What the page's links are relative to. */
  get base(): string {
    const { base } = this.scan;
    return (base && httpUrl(base, this.url)?.href) || this.url;
  }

  get links(): string[] {
    const { base } = this;
    return [...new Set(this.scan.links.flatMap((href) => httpUrl(href, base)?.href ?? []))];
  }

  get title(): string | undefined {
    return this.scan.title;
  }

  get lang(): string | undefined {
    return this.scan.lang;
  }

  get canonical(): string | undefined {
    const href = this.scan.canonical ?? this.headers.link?.toString().match(CANONICAL_HEADER)?.[1];
    return href === undefined ? undefined : httpUrl(href, this.base)?.href;
  }

  get noindex(): boolean {
    return this.#robotsDirectives().noindex;
  }

  get nofollow(): boolean {
    return this.#robotsDirectives().nofollow;
  }

  get signals(): Signals | undefined {
    return signalsOf([...this.#stated, ...statementsInHeaders(this.headers), ...statementsInMetas(this.scan.metas)]);
  }

  get price(): string | undefined {
    return this.status === 402 ? header(this.headers, 'crawler-price') : undefined;
  }

  #robotsDirectives(): RobotsDirectives {
    this.#directives ??= robotsDirectives(this.scan.metas, this.headers['x-robots-tag'], this.#settings.robotsToken);
    return this.#directives;
  }

  toJSON(): object {
    return rowOf(this);
  }
}

/** A page as a row of output. What does not apply is left out. */
export function rowOf(page: Page): object {
  const { url, requestedUrl, error, depth, referrer } = page;
  if (error) return { url, requestedUrl, error, depth, referrer };
  const { status, title, contentType, lang, canonical, signals, price, incomplete } = page;
  const [noindex, nofollow] = [page.noindex || undefined, page.nofollow || undefined];
  return {
    url,
    requestedUrl,
    status,
    title,
    contentType,
    lang,
    canonical,
    noindex,
    nofollow,
    signals,
    price,
    rendered: page.rendered || undefined,
    incomplete,
    depth,
    referrer,
  };
}
