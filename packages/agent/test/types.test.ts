import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { canConvert } from '../src/content/convert.js';
import { contentOf, PROSE } from './support.js';

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489', 'hex');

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
  ['text/plain; charset=windows-1252', [0x80, 0x2a], 'text', '€*'],
  ['text/plain', Buffer.from('\ufeffwide text', 'utf16le'), 'text', 'wide text'],
  ['application/ld+json', '{"a":"```"}', 'json', '````json\n{"a":"```"}\n````\n'],
  ['', '<!DOCTYPE html><p>Hi', 'html', 'Hi\n'],
  ['', 'a < b', 'text', 'a < b'],
])('reads %j', async (type, body, kind, markdown) => {
  expect(await contentOf(body, type)).toMatchObject({ kind, markdown });
});

it.each([
  ['image/png', 'image/png', PNG],
  ['text/html', 'image/png', PNG],
  ['text/plain', 'application/gzip', gzipSync(PROSE)],
  ['image/png', 'image/png', 'x'],
  ['text/html', 'application/gzip, sent as text/html', gzipSync('<p>Hi')],
  ['', 'binary data', Buffer.alloc(100)],
])('names a body sent as %j as %s', async (type, name, body) => {
  const error = { code: 'ERR_UNSUPPORTED_TYPE', message: expect.stringContaining(`is ${name}`) };
  await expect(contentOf(body, type)).rejects.toMatchObject(error);
});

it('tells which types are worth downloading', () => {
  const types = ['text/csv', 'application/pdf', undefined, 'image/svg+xml', 'application/zip'];
  expect(types.map(canConvert)).toEqual([true, true, true, false, false]);
});

describe('Markdown', () => {
  it('makes links absolute outside code', async () => {
    const code = '`[a](b)`\n\n```\n[a](b)\n```\n\n    [a](b)\n';
    const { markdown } = await contentOf(`[x](../c "t") ![y](d.png)\n\n[z]: /e\n\n${code}`, 'text/markdown');
    expect(markdown).toBe(
      `[x](https://site.example/c "t") ![y](https://site.example/docs/d.png)\n\n[z]: https://site.example/e\n\n${code}`,
    );
  });

  it.each(['---\r\ntitle: "Tides"\r\n---\r\n# Other', '```\n# no\n```\n# Tides', 'Tides\n=====\n'])(
    'finds the title of %j',
    async (text) => {
      expect((await contentOf(text, 'text/markdown')).title).toBe('Tides');
    },
  );

  it("takes a Markdown page's facts from its front matter", async () => {
    const content = await contentOf('---\ntitle: "Tides"\ndate: 2024-03-01\n---\n# Other\n', 'text/markdown');
    expect(content).toMatchObject({ title: 'Tides', published: '2024-03-01' });
  });
});
