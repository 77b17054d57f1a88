import { jsonLdOf } from '@mannerly/core';
import type { CheerioAPI } from 'cheerio';
import { ownText, type Survey } from './survey.js';

export function baseOf({ descriptors }: Survey, url: string): string {
  const href = descriptors.find(({ name, attribs }) => name === 'base' && 'href' in attribs)?.attribs.href;
  const base = URL.parse(href ?? '', url);
  return base && /^https?:$/.test(base.protocol) ? base.href : url;
}

/** What the page says of itself in its head, in microdata and in JSON-LD. */
export function statedFacts($: CheerioAPI, { html, descriptors }: Survey) {
  const values = new Map<string, string>();
  for (const element of descriptors) {
    const { name, property, itemprop, content, datetime, 'http-equiv': header } = element.attribs;
    const key = element.name === 'title' ? '<title>' : (property ?? name ?? itemprop ?? header)?.toLowerCase();
    const value = (content ?? datetime ?? ownText(element)).trim();
    if (key && value && !values.has(key)) values.set(key, value);
  }
  const meta = (...keys: string[]) => keys.map((key) => values.get(key)).find(Boolean);
  const things = jsonLdOf($);
  const linked = (key: string) => things.map((thing) => thing[key]).find((value) => typeof value === 'string');

  return {
    title: meta('<title>', 'og:title') ?? linked('headline'),
    lang: html?.attribs.lang || html?.attribs['xml:lang'] || meta('content-language', 'og:locale'),
    description: meta('description', 'og:description'),
    published: meta('article:published_time') ?? linked('datePublished') ?? meta('datepublished', 'date', 'dc.date'),
    modified: meta('article:modified_time') ?? linked('dateModified') ?? meta('datemodified', 'og:updated_time'),
  };
}
