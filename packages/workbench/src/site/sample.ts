import { crawl, isHtml, isSuccess, type Page } from '@mannerly/core';
import { httpUrl } from '@mannerly/fetcher';
import type { Visit } from '../visit.js';

/** What the checks need of a page. */
export interface SampledPage {
  url: string;
  noindex: boolean;
  links: string[];
  /** Style sheets and scripts. */
  code: string[];
  images: string[];
}

function urlsIn(page: Page, selector: string, attribute: string): string[] {
  if (!isHtml(page.contentType)) return [];
  const base = httpUrl(page.$('base[href]').attr('href') ?? '', page.url) ?? page.url;
  const values = page.$(selector).map((_, element) => page.$(element).attr(attribute)?.trim() || undefined);
  return values.get().flatMap((value) => httpUrl(value, base)?.href ?? []);
}

function sampled(page: Page): SampledPage {
  const code = [...urlsIn(page, 'link[rel~="stylesheet" i]', 'href'), ...urlsIn(page, 'script', 'src')];
  return { url: page.url, noindex: page.noindex, links: page.links, code, images: urlsIn(page, 'img', 'src') };
}

/** A small crawl. `obstacle` is the first thing that went wrong, which explains a sample with no page. */
export async function samplePages(visit: Visit, start: URL, maxPages: number) {
  const run = crawl(start, { fetch: visit.fetch, maxPages, scope: 'host', sitemaps: false, retries: 0 });
  const pages: SampledPage[] = [];
  let obstacle: string | undefined;
  run.on('skip', ({ message }) => {
    obstacle ??= message;
  });
  for await (const page of run) {
    if (isSuccess(page.status)) pages.push(sampled(page));
    else obstacle ??= page.error?.message ?? `${page.url} answers ${page.status}.`;
  }
  return { pages, obstacle };
}
