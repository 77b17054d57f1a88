import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { gatherSeeds } from '../src/seeds.js';

const folder = mkdtempSync(join(tmpdir(), 'mannerly-seeds-'));
const file = join(folder, 'seeds.txt');
afterAll(() => rmSync(folder, { recursive: true }));

function fromFile(content) {
  writeFileSync(file, content);
  return gatherSeeds([], file);
}

describe('a typed seed', () => {
  it.each([
    ['example.com', 'https://example.com/'],
    ['example.com:8443/a?b', 'https://example.com:8443/a?b'],
    ['example.com:80', 'http://example.com/'],
    ['bücher.example', 'https://xn--bcher-kva.example/'],
    ['localhost:3000', 'http://localhost:3000/'],
    ['10.0.0.7/wiki', 'http://10.0.0.7/wiki'],
    ['[::1]:3000', 'http://[::1]:3000/'],
    [' HTTP://Example.com/A ', 'http://example.com/A'],
  ])('%s means %s', async (text, url) => {
    expect((await gatherSeeds([text], undefined)).urls).toEqual([url]);
  });

  it.each(['ftp://example.com/', 'htps://example.com', 'http:/example.com', 'me@example.com', './a.html', '1.5', 'x'])(
    '%s is refused',
    (text) => expect(gatherSeeds([text], undefined)).rejects.toThrow(`"${text}" is not an http or https URL`),
  );

  it('is refused without its password', () =>
    expect(gatherSeeds(['ftp://me:secret@example.com/'], undefined)).rejects.toThrow('"ftp://…@example.com/"'));

  it('that is a file points to --seeds', async () => {
    writeFileSync(file, '');
    await expect(gatherSeeds([file], undefined)).rejects.toThrow(`use --seeds ${file}`);
  });
});

it('opens a private origin that is typed, and from a file only a loopback one', async () => {
  const seeds = ['localhost:1', '127.9.9.9:2', '[::1]:3', '10.0.0.7', 'wiki.example', '127.example.com'];
  const loopback = ['http://localhost:1', 'http://127.9.9.9:2', 'http://[::1]:3'];
  expect((await gatherSeeds(seeds, undefined)).privateOrigins).toEqual([...loopback, 'http://10.0.0.7']);
  expect((await fromFile(seeds.join('\n'))).privateOrigins).toEqual(loopback);
});

describe('a seed file', () => {
  const [a, b] = ['https://a.example/', 'https://b.example/café,2'];

  it.each([
    ['plain', `${a}\n${b}`],
    ['BOM and CRLF', `\uFEFF${a}\r\n${b}\r\n`],
    ['CR', `${a}\r${b}\r`],
    ['UTF-16LE', Buffer.from(`\uFEFF${a}\r\n${b}\r\n`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${a}\r\n${b}\r\n`, 'utf16le').swap16()],
    ['comments and blank lines', `# urls\n\n  ${a}  # home\n \t\n${b}\n`],
    ['quotes', `'${a}'\n"${b}"\n`],
    ['a bare host', `a.example\n${b}\n`],
    ['a header', `URL\n${a}\n${b}\n`],
    ['CSV', `Title,Address\n"One, ""two""\nthree",${a}\n,\nB,"${b}"\n`],
    ['CSV with two URL columns', `Image URL,URL\n${a}1.png,${a}\n${a}2.png,"${b}"\n`],
    ['semicolons under a title', `Site report;\nsep=;\n\nid;page_url\n1;${a}\n2;${b}\n`],
    ['CSV under comments', `# Exported today\n# by me\nid,url\n1,${a}\n2,"${b}"\n`],
    ['TSV', `Top pages\tClicks\n${a}\t1,200\n${b}\t3\n`],
    ['windows-1252 outside the URLs', Buffer.from(`url,title\n${a},Café\n"${encodeURI(b)}",B\n`, 'latin1')],
  ])('is read: %s', async (_name, content) => {
    expect((await fromFile(content)).urls).toEqual([a, encodeURI(b)]);
  });

  it.each([
    ['a bad line', `# list\n${a}\nhtps://b.example\n`, 'line 3: "htps://b.example" is not'],
    ['a bad line far down', `${a}\n`.repeat(5000).concat('x'), 'line 5001: "x" is not'],
    ['a bad cell far down', `id,url\n${`1,${a}\n`.repeat(5000)}2,x`, 'line 5002: "x" is not'],
    ['a bad first line', `htps://b.example\n${a}\n`, 'line 1: "htps://b.example" is not'],
    ['a bad cell', `# list\nid,url\n1,${a}\n2,n/a\n`, 'line 4: "n/a" is not'],
    ['two URLs on a line', `${a}\n${a} ${b}\n`, 'line 2: expected one URL'],
    ['a table with no header', `${a},Home\n${a}x,Other\n`, 'needs a header row'],
    ['rival columns', `Old URL,New URL\n${a},${a}\n`, '"Old URL" and "New URL"'],
    ['an unquoted comma', `url,title\n${b},B\n`, 'line 2: more cells'],
    ['an open quote', `url,title\n"${a},A\n`, 'Quote Not Closed'],
    ['a URL in another encoding', Buffer.from(`${a}\n${b}`, 'latin1'), 'line 2: this URL is not UTF-8'],
    ['a workbook', Buffer.from('PK\x03\x04\0\0'), 'is not UTF-8 text'],
    ['nothing', '# soon\n', 'holds no URLs'],
  ])('is refused: %s', (_name, content, message) => expect(fromFile(content)).rejects.toThrow(message));
});
