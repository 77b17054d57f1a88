import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { fromPdf } from '../src/content/from-pdf.js';
import { contentOf } from './support.js';

function pdf(...streams) {
  const pages = streams.flatMap((stream, index) => {
    const packed = deflateSync(stream).toString('latin1');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents ${6 + 2 * index} 0 R>>`,
      `<</Length ${packed.length}/Filter/FlateDecode>>\nstream\n${packed}\nendstream`,
    ];
  });
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${streams.length}/Kids[${streams.map((_, index) => `${5 + 2 * index} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    '<</Title(Tides)/CreationDate(D:20240301120000Z)>>',
    ...pages,
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);
  return Buffer.from(`%PDF-1.4\n${objects.join('')}trailer\n<</Root 1 0 R/Info 4 0 R>>\n%%EOF`, 'latin1');
}
const saying = (words) => `BT /F 12 Tf 50 700 Td (${words}) Tj ET`;
const limits = { ms: 20_000, memoryMb: 768, pages: 10, characters: 1000 };

it.each(['application/pdf', 'text/html'])('gives the text a page at a time, sent as %s', async (type) => {
  expect(await contentOf(pdf(saying('High water'), saying('# [Low] <b>water')), type)).toEqual({
    kind: 'pdf',
    markdown: '## Page 1\n\nHigh water\n\n## Page 2\n\n\\# \\[Low\\] \\<b>water\n',
    title: 'Tides',
    published: '2024-03-01',
    notes: [],
  });
});

it.each([['%PDF-1.4 oops'], [pdf(saying('a')).subarray(0, 60)]])('refuses a broken PDF (%#)', async (file) => {
  const error = { code: 'ERR_CONVERSION', message: expect.stringContaining('PDF is unreadable') };
  await expect(contentOf(file, 'application/pdf')).rejects.toMatchObject(error);
});

it('notes a PDF with no text', async () => {
  expect((await contentOf(pdf(''), 'application/pdf')).notes).toEqual([expect.stringMatching(/no text.*scan/)]);
});

it('keeps the order and the number of the pages of a long PDF', async () => {
  const file = pdf(...Array.from({ length: 1200 }, (_, n) => saying(`Day ${n + 1}`)));
  const { markdown, notes } = await fromPdf(file, undefined, { ...limits, pages: 2 });
  expect(markdown).toBe('## Page 1\n\nDay 1\n\n## Page 2\n\nDay 2\n');
  expect(notes.join()).toMatch(/Only 2 of the PDF's 1200 pages/);
});

it('ends at an abort, whether it is being read or waiting, and reads the next', async () => {
  const file = pdf(saying('High'));
  const ending = new AbortController();
  const calls = [fromPdf(file, ending.signal), fromPdf(file, ending.signal)];
  ending.abort('cancelled');
  expect(await Promise.allSettled(calls)).toMatchObject([{ reason: 'cancelled' }, { reason: 'cancelled' }]);
  expect((await fromPdf(file)).markdown).toBe('High\n');
});

it.each([{ pages: 1 }, { characters: 5 }])('says where it stopped at %j', async (limit) => {
  const { markdown, notes } = await fromPdf(pdf(saying('High'), saying('Low')), undefined, { ...limits, ...limit });
  expect(markdown).toBe('## Page 1\n\nHigh\n');
  expect(notes.join()).toMatch(/Only 1 of the PDF's 2 pages/);
});

it.each([
  [{ ms: 1 }, /0.001 s/],
  [{ memoryMb: 100 }, /100 MB/],
])('stops a stream that unpacks past %j', async (limit, message) => {
  await expect(fromPdf(pdf(Buffer.alloc(150e6, ' ')), undefined, { ...limits, ...limit })).rejects.toThrow(message);
});
