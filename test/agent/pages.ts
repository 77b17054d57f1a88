import { html } from '../support/site.js';

export const article = (title, body = `<p>All about ${title}.</p>`, headers = {}) =>
  html(`<html lang="en"><title>${title}</title><main><h1>${title}</h1>${body}</main>`, headers);

export const markdown = (body, headers = {}) => ({ body, headers: { 'content-type': 'text/markdown', ...headers } });

/** Six sections of some 300 characters. */
export const longText = (word = 'tide') =>
  Array.from({ length: 6 }, (_, i) => `## Section ${i}\n\n${`${word} `.repeat(59)}end.`).join('\n\n');

export const sitemap = (...urls) => ({
  body: `<urlset>${urls.map((url) => `<url><loc>${url}</loc><lastmod>2024-05-01</lastmod></url>`).join('')}</urlset>`,
});

export const sitemapIndex = (...urls) => ({
  body: `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`,
});
