import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { contentOf, PROSE } from './markdown.js';

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489', 'hex');

/** A PDF with one line of text on each page. */
function pdfOf(...lines: string[]): string {
  const font = '<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${lines.length} /Kids [${lines.map((_, n) => `${4 + 2 * n} 0 R`).join(' ')}] >>`,
    '<< /Title (Tides) /CreationDate (D:20240301) >>',
    ...lines.flatMap((line, n) => {
      const stream = `BT /F 12 Tf 20 100 Td (${line}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 200] /Resources ${font} /Contents ${5 + 2 * n} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R /Info 3 0 R >>\n%%EOF\n`;
}

it.each([
  ['application/json', '{"id": 12345678901234567890}', 'json', '```json\n{"id": 12345678901234567890}\n```\n'],
  ['application/ld+json', '{"broken": ```', 'json', '````json\n{"broken": ```\n````\n'],
  ['text/plain', '<b>a</b>  *b*\n', 'text', '<b>a</b>  *b*\n'],
  ['text/plain; charset=latin1', Buffer.from('café', 'latin1'), 'text', 'café'],
  [
    'text/markdown',
    '[a](b) `[c](d)`\n```\n[e](f)\n```',
    'markdown',
    '[a](https://site.example/docs/b) `[c](d)`\n```\n[e](f)\n```',
  ],
  ['application/xhtml+xml', '<html><script src="a"/><p>a</p></html>', 'html', 'a\n'],
  ['', '<!doctype html><p>a', 'html', 'a\n'],
])('reads %j', async (type, body, kind, markdown) => {
  expect(await contentOf(body, type)).toMatchObject({ kind, markdown });
});

it("takes a Markdown page's facts from its front matter", async () => {
  const content = await contentOf('---\ntitle: "Tides"\ndate: 2024-03-01\n---\n# Other\n', 'text/markdown');
  expect(content).toMatchObject({ title: 'Tides', published: '2024-03-01' });
});

it.each([
  ['image/png', 'image/png', PNG],
  ['text/html', 'image/png', PNG],
  ['text/plain', 'application/gzip', gzipSync(PROSE)],
  ['', 'binary data', Buffer.alloc(100)],
])('names a body sent as %j as %s', async (type, name, body) => {
  const error = { code: 'ERR_UNSUPPORTED_TYPE', message: expect.stringContaining(`is ${name}`) };
  await expect(contentOf(body, type)).rejects.toMatchObject(error);
});

it.each(['application/pdf', 'text/html'])('reads a PDF sent as %s', async (type) => {
  expect(await contentOf(pdfOf('High water', '# [Low] water'), type)).toEqual({
    kind: 'pdf',
    markdown: '## Page 1\n\nHigh water\n\n## Page 2\n\n\\# \\[Low\\] water\n',
    title: 'Tides',
    published: '2024-03-01',
    notes: [],
  });
});

it('refuses a broken PDF, and reads the next', async () => {
  const error = { code: 'ERR_CONVERSION', message: expect.stringContaining('PDF is unreadable') };
  await expect(contentOf(pdfOf('a').slice(0, 60), 'application/pdf')).rejects.toMatchObject(error);
  expect((await contentOf(pdfOf(''), 'application/pdf')).notes).toEqual([expect.stringContaining('no text')]);
});
