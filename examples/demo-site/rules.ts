import type { Section } from './resource.js';

/** What the site tells crawlers. */
export const rules: Section = {
  '/robots.txt': ({ url: { origin } }) => ({
    type: 'text/plain',
    body: `User-agent: *
Disallow: /office/
Crawl-delay: 0.5

Sitemap: ${origin}/sitemap.xml
`,
  }),
  '/sitemap.xml': ({ url: { origin } }) => ({
    type: 'application/xml',
    body: `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>${origin}/tides</loc></url>
  <url><loc>${origin}/wrecks</loc></url>
</urlset>
`,
  }),
};
