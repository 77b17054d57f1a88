// Never run. `tsc` checks that each sound line compiles, and that each marked mistake does not.
import { createCrawler } from 'mannerly';

const inferred = createCrawler({
  userAgent: 'ShopBot/1.0 (+https://example.com/bot)',
  state: 'shop.db',
  out: 'products.csv',
  routes: {
    default({ follow }) {
      follow('a.next');
      follow('a.product', { route: 'product' });
      follow({ url: '/api', json: {}, route: 'gone', data: 1 });
      // @ts-expect-error: no such route
      follow('a.product', { route: 'prodcut' });
      // @ts-expect-error: no such route
      follow([{ url: '/a', route: 'prodcut' }]);
    },
    product: ({ page, emit }) => emit({ url: page.url, price: page.$('.price').text() }),
    gone: { statuses: [404], handler: ({ page, emit }) => emit(page.status) },
  },
});
inferred.run(['https://example.com/shop/', { url: 'https://example.com/1', route: 'product' }]);
// @ts-expect-error: no such route
inferred.run({ url: 'https://example.com/1', route: 'prodcut' });

const named = createCrawler<{ default: undefined; product: { shelf: string } }, { price: number }>({
  out: (item) => item.price.toFixed(2),
  routes: {
    default({ follow }) {
      follow('a', { route: 'product', data: { shelf: 'rope' } });
      // @ts-expect-error: the route needs its data
      follow('a', { route: 'product' });
      // @ts-expect-error: the route needs its data
      follow({ url: '/a', route: 'product' });
      // @ts-expect-error: the data has another type
      follow('a', { route: 'product', data: { shelf: 1 } });
    },
    product({ data, emit }) {
      emit({ price: data.shelf.length });
      // @ts-expect-error: the item has another type
      emit({ price: data.shelf });
    },
  },
});
named.on('item', ({ price }) => price.toFixed(2));
// @ts-expect-error: no such field
named.on('failure', ({ price }) => price);
