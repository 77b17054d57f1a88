import { causedBy } from './caused-by.js';
import { type Consumer, everyLink, isSuccess, statusError, wantsText } from './consumer.js';
import { loadDom } from './html/dom.js';
import { isHtml, isText } from './media-type.js';
import type { Settings } from './options.js';
import { type FetchedPage, rowOf } from './page.js';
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
export function rowConsumer(settings: Settings & RowOptions): Consumer {
  const { select, each, follow, body, parser } = settings;
  const scrapes = select !== undefined || each !== undefined;
  const fields = Object.entries(select ?? { text: '' }).map(parseField);
  const version = JSON.stringify([select, each, follow, body, parser]);

  function rowsOf(page: FetchedPage): object[] {
    if (!scrapes) return [rowOf(page)];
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

  return {
    width: 1,
    judgesByItems: scrapes,
    versionFor: () => version,
    wantsBody: wantsText(settings),
    consume({ page }) {
      if (scrapes && !isSuccess(page.status)) return { follows: [], items: [], error: statusError(page.status) };
      const hasBody = body && page.downloaded && isText(page.contentType);
      const items = rowsOf(page).map((row) => JSON.stringify(hasBody ? { ...row, body: page.text } : row));
      const links = everyLink(page, settings);
      const follows = follow && isSuccess(page.status) ? linksIn(page.$(follow.join(',')), page) : links;
      return { follows, items };
    },
  };
}
