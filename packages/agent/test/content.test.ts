import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { canConvert, convert } from '../src/content/convert.js';
import { fromPdf } from '../src/content/from-pdf.js';

const read = (body, contentType) => convert({ url: 'https://site.example/a/b', contentType, bytes: Buffer.from(body) });

it.each([
  ['text/plain; charset=windows-1252', [0x80, 0x2a], 'text', '€*'],
  ['text/plain', Buffer.from('\ufeffwide text', 'utf16le'), 'text', 'wide text'],
  ['application/ld+json', '{"a":"```"}', 'json', '````json\n{"a":"```"}\n````\n'],
  [undefined, '<!DOCTYPE html><p>Hi', 'html', 'Hi\n'],
  [undefined, 'a < b', 'text', 'a < b'],
])('reads %s', async (type, body, kind, markdown) => {
  expect(await read(body, type)).toMatchObject({ kind, markdown });
});

it.each([
  ['image/png', 'x', /image\/png/],
  ['text/html', gzipSync('<p>Hi'), /application\/gzip, sent as text\/html/],
  [undefined, Buffer.alloc(64), /binary data/],
])('names a binary body sent as %s', async (type, body, message) => {
  await expect(read(body, type)).rejects.toMatchObject({
    code: 'ERR_UNSUPPORTED_TYPE',
    message: expect.stringMatching(message),
  });
});

it('tells which types are worth downloading', () => {
  const types = ['text/csv', 'application/pdf', undefined, 'image/svg+xml', 'application/zip'];
  expect(types.map(canConvert)).toEqual([true, true, true, false, false]);
});

describe('Markdown', () => {
  it('makes links absolute outside code', async () => {
    const code = '`[a](b)`\n\n```\n[a](b)\n```\n\n    [a](b)\n';
    const { markdown } = await read(`[x](../c "t") ![y](d.png)\n\n[z]: /e\n\n${code}`, 'text/markdown');
    expect(markdown).toBe(
      `[x](https://site.example/c "t") ![y](https://site.example/a/d.png)\n\n[z]: https://site.example/e\n\n${code}`,
    );
  });

  it.each(['---\r\ntitle: "Tides"\r\n---\r\n# Other', '```\n# no\n```\n# Tides', 'Tides\n=====\n'])(
    'finds the title of %j',
    async (text) => {
      expect((await read(text, 'text/markdown')).title).toBe('Tides');
    },
  );
});

describe('PDF', () => {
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

  it('gives the text a page at a time, whatever the stated type', async () => {
    expect(await read(pdf(saying('High'), saying('<b>Low')), 'text/html')).toEqual({
      kind: 'pdf',
      markdown: '## Page 1\n\nHigh\n\n## Page 2\n\n\\<b>Low\n',
      title: 'Tides',
      published: '2024-03-01',
      notes: [],
    });
  });

  it('notes a PDF with no text', async () => {
    expect((await read(pdf(''), 'application/pdf')).notes.join()).toMatch(/scan/);
  });

  it('refuses a broken one', async () => {
    await expect(read('%PDF-1.4 oops', 'application/pdf')).rejects.toMatchObject({ code: 'ERR_CONVERSION' });
  });

  it.each([{ pages: 1 }, { characters: 5 }])('says where it stopped at %j', async (limit) => {
    const { markdown, notes } = await fromPdf(pdf(saying('High'), saying('Low')), { ...limits, ...limit });
    expect(markdown).toBe('## Page 1\n\nHigh\n');
    expect(notes.join()).toMatch(/Only 1 of the PDF's 2 pages/);
  });

  it.each([
    [{ ms: 1 }, /0.001 s/],
    [{ memoryMb: 100 }, /100 MB/],
  ])('stops a stream that unpacks past %j', async (limit, message) => {
    await expect(fromPdf(pdf(Buffer.alloc(150e6, ' ')), { ...limits, ...limit })).rejects.toThrow(message);
  });
});
