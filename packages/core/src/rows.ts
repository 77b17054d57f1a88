import { CrawlError } from '@mannerly/fetcher';
import { causedBy } from './caused-by.js';
import { type Consumer, everyLink, type Harvest, isSuccess, rendersAlike, statusError, wantsText } from './consumer.js';
import { loadDom } from './html/dom.js';
import { isHtml, isText, mediaType } from './media-type.js';
import type { Settings } from './options.js';
import type { OutputOptions } from './output/options.js';
import { type FetchedPage, type Page, type PageError, rowOf } from './page.js';
import { linksIn } from './routes/targets.js';
import type { Selection } from './routes/types.js';

/** Scraping without code. */
export interface RowOptions {
  /** A row's fields: for each the text of a selector's first match, or with `@name` at its end that attribute. */
  select?: Record<string, string>;
  /** Gives a row for each match of this selector, within which `select` then looks. */
  each?: string;
  /** Follows only the links that these selectors match. */
  follow?: readonly string[];
  /** Adds the page's text to its rows. */
  body?: boolean;
  /** Changes each row, such as `markdownRows` of `mannerly/agent` does. */
  mapper?: RowMapper;
}

export interface RowMapper {
  /** A state knows its rows' shape by this. */
  name: string;
  /** Media types other than text whose bodies it needs. */
  binaries?: readonly string[];
  /** Gets the rows of failed pages too. If it throws, the page is a failure. */
  map(row: object, page: Page): object | Promise<object>;
}

interface Field {
  name: string;
  /** Empty for the matched element itself. */
  selector: string;
  attribute: string | undefined;
}

const URL_ATTRIBUTES = new Set(['href', 'src', 'action', 'poster', 'data-src']);

function parseField([name, text]: [string, string]): Field {
  const [, selector = text, attribute] = text.match(/^(.*)@([\w:-]+)$/s) ?? [];
  return { name, selector: selector.trim(), attribute: attribute?.toLowerCase() };
}

function read({ selector, attribute }: Field, within: Selection, page: FetchedPage): string | null {
  const element = (selector ? within.find(selector) : within).first();
  if (!attribute) return element.length > 0 ? element.text().replace(/\s+/g, ' ').trim() : null;
  const value = element.attr(attribute) ?? null;
  return (value && URL_ATTRIBUTES.has(attribute) && URL.parse(value, page.base)?.href) || value;
}

export function checkSelectors({ select = {}, each, follow = [] }: RowOptions): void {
  const named = { select: Object.entries(select).map((entry) => parseField(entry).selector), each: [each], follow };
  for (const [option, selectors] of Object.entries(named)) {
    for (const selector of selectors) {
      try {
        if (selector) loadDom('<p>', 'htmlparser2', undefined, 'about:blank')(selector);
      } catch (cause) {
        throw causedBy('ERR_INVALID_OPTION', `\`${option}\` has "${selector}", which is no CSS selector`, cause);
      }
    }
  }
}

/** The consumer that makes rows without any handler: the usual one for each page, or what the selectors find. */
export function rowConsumer(settings: Settings & RowOptions & OutputOptions): Consumer {
  const { select, each, follow, body, parser, mapper, wording = String } = settings;
  const scrapes = select !== undefined || each !== undefined;
  const fields = Object.entries(select ?? { text: '' }).map(parseField);
  const version = JSON.stringify([select, each, follow, body, parser]);
  const isWanted = wantsText(settings);
  const worded = ({ code, message }: PageError) => ({ code, message: wording(message) });

  function rowsOf(page: FetchedPage): object[] {
    if (!scrapes) return [page.error ? { ...rowOf(page), error: worded(page.error) } : rowOf(page)];
    if (!isHtml(page.contentType) && !page.contentType?.endsWith('xml')) return [];
    const { $, url } = page;
    const parts = each
      ? $(each)
          .toArray()
          .map((element) => $(element))
      : [$.root()];
    return parts.map((part) => ({
      url,
      ...Object.fromEntries(fields.map((field) => [field.name, read(field, part, page)])),
    }));
  }

  async function harvest(page: FetchedPage): Promise<Harvest> {
    const hasBody = body && page.downloaded && isText(page.contentType);
    let rows = rowsOf(page).map((row): object => (hasBody ? { ...row, body: page.text } : row));
    if (mapper) rows = await Promise.all(rows.map((row) => mapper.map(row, page)));
    const follows =
      follow && isSuccess(page.status) ? linksIn(page.$(follow.join(',')), page) : everyLink(page, settings);
    return { follows, items: rows.map((row) => JSON.stringify(row)) };
  }

  /** A page that cannot be parsed or mapped costs only itself. */
  function failure(page: FetchedPage, cause: unknown): Harvest {
    const error = cause instanceof CrawlError ? cause : causedBy('ERR_HANDLER', 'No row could be made', cause);
    const row = { url: page.url, error: worded(error) };
    return { follows: follow ? [] : everyLink(page, settings), items: scrapes ? [] : [JSON.stringify(row)], error };
  }

  return {
    ...rendersAlike(settings),
    width: 1,
    judgesByItems: scrapes,
    versionFor: () => version,
    wantsBody: (head) => isWanted(head) || Boolean(mapper?.binaries?.includes(mediaType(head.headers) ?? '')),
    consume({ page }) {
      if (scrapes && !isSuccess(page.status)) return { follows: [], items: [], error: statusError(page.status) };
      return harvest(page).catch((cause) => failure(page, cause));
    },
  };
}
