import { load } from 'cheerio';
import MarkdownIt from 'markdown-it';
import { convert } from '../src/content/convert.js';

export const PROSE = 'The harbour wall was rebuilt in spring, and the boats came back within the week.';

export const contentOf = (body: string | Buffer, contentType = 'text/html', more = {}) =>
  convert({
    url: 'https://site.example/docs/page',
    contentType: contentType || undefined,
    bytes: Buffer.from(body),
    ...more,
  });

export const markdownOf = async (html: string) => (await contentOf(html)).markdown.trimEnd();

/** The page's Markdown as an independent parser reads it. */
export const readBack = async (html: string) => load(new MarkdownIt({ html: true }).render(await markdownOf(html)));
