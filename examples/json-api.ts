// Pages through a JSON API and prints each product as a line of JSON.
// usage: npx tsx examples/json-api.ts URL
import { createCrawler } from 'mannerly';

interface Listing {
  products: { id: string; name: string; price: number }[];
  next: string | null;
}

const seed = new URL(process.argv[2] ?? 'https://example.com/api/products');

const crawler = createCrawler({
  allowPrivate: [seed.origin],
  headers: { accept: 'application/json' },
  out: process.stdout,
  routes: {
    default({ page, emit, follow }) {
      const { products, next } = page.json<Listing>();
      for (const product of products) emit(product);
      follow(next);
    },
  },
});
crawler.on('failure', ({ url, message }) => console.error(url, message));

await crawler.run(seed);
