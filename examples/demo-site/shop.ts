import { html, type Section } from './resource.js';

const PAGE_SIZE = 2;
const products = [
  { id: 'rope', name: 'Rope, 20 m', price: 14.5 },
  { id: 'lamp', name: 'Brass lamp', price: 48 },
  { id: 'coat', name: 'Oilskin coat', price: 120 },
];

function pageAt({ searchParams }: URL) {
  const page = Number(searchParams.get('page') ?? 1);
  const end = page * PAGE_SIZE;
  return { products: products.slice(end - PAGE_SIZE, end), next: end < products.length ? `?page=${page + 1}` : null };
}

/** One catalogue, as pages and as a JSON API. */
export const shop: Section = {
  '/shop/': ({ url }) => {
    const { products, next } = pageAt(url);
    const list = products.map(({ id, name }) => `<li><a class="product" href="${id}">${name}</a>`).join('');
    return html('Chandlery', `<ul>${list}</ul>${next ? `<a class="next" href="${next}">Next</a>` : ''}`);
  },
  '/api/products': ({ url }) => ({ type: 'application/json', body: JSON.stringify(pageAt(url)) }),
};

for (const { id, name, price } of products) {
  shop[`/shop/${id}`] = () => html(name, `<p>£<span class="price">${price.toFixed(2)}</span>`);
}
