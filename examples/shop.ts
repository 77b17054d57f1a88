// Writes a paginated shop's products to a CSV file.
// usage: npx tsx examples/shop.ts URL [FILE]
import { createCrawler } from 'mannerly';

const seed = new URL(process.argv[2] ?? 'https://example.com/shop/');
const out = process.argv[3] ?? 'products.csv';

const crawler = createCrawler({
  allowPrivate: [seed.origin],
  out,
  routes: {
    default({ follow }) {
      follow('a.next');
      follow('a.product', { route: 'product' });
    },
    product({ page: { $, url }, emit }) {
      emit({ name: $('h1').text(), price: Number($('.price').text()), url });
    },
  },
});
crawler.on('failure', ({ url, message }) => console.error(url, message));

const { items } = await crawler.run(seed);
console.log(`${items} products are in ${out}`);
