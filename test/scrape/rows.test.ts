import { expect, it } from 'vitest';
import { html, serve, text } from '../support/site.js';
import { scrape } from './scrape.js';

const list = `<h1> Ropes\n and lines </h1><a href="mailto:a@b.test">Mail</a>
  <table><tr id=1><td>Jute<img src="j.png" alt="j.png"><tr id=2><td>Hemp</table>`;

it.each([
  [{ select: { name: 'h1', price: '.price' } }, () => [{ name: 'Ropes and lines', price: null }]],
  [{ select: { image: 'img@src', alt: 'img@alt' } }, (url) => [{ image: `${url}j.png`, alt: 'j.png' }]],
  [{ select: { mail: 'a[href$="@b.test"]' } }, () => [{ mail: 'Mail' }]],
  [{ each: 'tbody > tr' }, () => [{ text: 'Jute' }, { text: 'Hemp' }]],
  [
    { each: 'tr', select: { id: '@id', name: 'td' } },
    () => [
      { id: '1', name: 'Jute' },
      { id: '2', name: 'Hemp' },
    ],
  ],
  [{ each: 'li' }, () => []],
  [{ select: { id: 'tr@id' }, body: true }, () => [{ id: '1', body: list }]],
])('%j gives its rows', async (options, rowsAt) => {
  const { url } = await serve({ '/': html(list) });
  expect((await scrape(url, options)).items).toEqual(rowsAt(url).map((row) => ({ url, ...row })));
});

it('with `select` gives no row for a failure or for what is no markup', async () => {
  const site = await serve({ '/': html('<a href=/missing>x</a><a href=/notes>y</a>'), '/notes': text('<a>z</a>') });
  const result = await scrape(site.url, { select: { link: 'a' } });
  expect(result).toMatchObject({ items: [{ link: 'x' }], failures: [{ status: 404 }] });
});

it('with `follow` takes only those links, anywhere on the host, and with `body` adds the text', async () => {
  const start = '<a class=next href=/b/2>n</a><a href=/a/other>o</a><li><a href=/b/item>i</a></li>';
  const site = await serve({ '/a/1': html(start), '*': html('end') });
  const { items } = await scrape(`${site.url}a/1`, { follow: ['.next', 'li'], body: true });
  expect(site.paths).toEqual(['/a/1', '/b/2', '/b/item']);
  expect(items).toMatchObject([start, 'end', 'end'].map((body) => ({ status: 200, body })));
});
