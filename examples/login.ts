// Logs in through a form, then prints the rows of a table that only members see.
// usage: SITE_USER=NAME SITE_PASSWORD=PASSWORD npx tsx examples/login.ts URL
import { createCrawler } from 'mannerly';

const seed = new URL(process.argv[2] ?? 'https://example.com/members/');
const { SITE_USER: user = '', SITE_PASSWORD: password = '' } = process.env;

const crawler = createCrawler({
  allowPrivate: [seed.origin],
  out: process.stdout,
  async login({ open, submit }) {
    // The form's hidden fields go with it, and the crawl gets the cookies.
    const { $ } = await submit(await open(new URL('/login', seed)), 'form', { user, password });
    if ($('a[href="/logout"]').length === 0) throw new Error('Check SITE_USER and SITE_PASSWORD.');
  },
  routes: {
    default({ page: { $ }, emit }) {
      for (const row of $('tr')) emit({ berth: $('th', row).text(), boat: $('td', row).text() });
    },
  },
});
crawler.on('failure', ({ url, message }) => console.error(url, message));

await crawler.run(seed);
