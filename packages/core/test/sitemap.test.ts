import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSitemap } from '../src/sitemap/read.js';

const A = 'https://example.com/é?a=1&b=2';
const B = 'https://example.com/b';
const url = (loc, rest = '') => `<url><loc>${loc}</loc>${rest}</url>`;
const XML = `<?xml version="1.0"?><urlset>${url(A.replace('&', '&amp;'))}\r\n${url(B)}</urlset>`;

function* inChunks(file, size) {
  const bytes = Buffer.from(file);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

async function read(file, chunkSize = Number.MAX_SAFE_INTEGER) {
  const entries = [];
  let code: string | undefined;
  try {
    for await (const batch of readSitemap(inChunks(file, chunkSize))) entries.push(...batch);
  } catch (error) {
    code = error.code ?? error;
  }
  return { entries, urls: entries.map((entry) => entry.url), code };
}

describe('readSitemap', () => {
  it.each([
    ['XML', XML],
    ['a bare ampersand', `<urlset>${url(A)}${url(B)}</urlset>`],
    ['padding and CDATA', `<urlset>${url(`\n <![CDATA[${A}]]> `)}${url('')}${url(B)}</urlset>`],
    ['prefixed XML', XML.replace(/<(\/?)(?=[ul])/g, '<$1sm:')],
    ['extensions', `<urlset><url><i:image><loc>x</loc></i:image><i:loc>x</i:loc><loc>${A}</loc></url>${url(B)}`],
    ['entries with no loc', `<urlset><url> ${A} </url><url>${B}</url></urlset>`],
    ['an entry left open', `<urlset><url><loc>${A}</loc>${url(B)}</urlset>`],
    ['leading blank lines', `\uFEFF${'\n'.repeat(2000)}${XML}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${XML}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${XML}`, 'utf16le').swap16()],
    ['Latin-1', Buffer.from(XML.replace('?>', ' encoding="ISO-8859-1"?>'), 'latin1')],
    ['UTF-8 that claims to be UTF-16', XML.replace('?>', ' encoding="utf-16"?>')],
    ['a file cut inside a URL', XML.replace('</urlset>', '<url><loc>https://exam')],
    ['a file cut after a URL', XML.replace('</url></urlset>', '')],
    ['text', `\uFEFF# pages\r\n ${A}\r\r${B}`],
    ['gzipped text', gzipSync(`${A}\n${B}\n`)],
    ['gzipped XML', gzipSync(XML)],
    ['gzip in two members', Buffer.concat([gzipSync(`${A}\n`), gzipSync(B)])],
    ['gzip with bytes after it', Buffer.concat([gzipSync(XML), Buffer.from('\n<!-- served from the cache -->')])],
    ['gzip cut short', gzipSync(XML).subarray(0, -10)],
    [
      'RSS',
      `<rss><channel><link>x</link><item><guid>${B}</guid><link>${A}</link></item>
        <item><guid>tag:1</guid></item><item><guid>${B}</guid></item></channel></rss>`,
    ],
    ['RSS 1.0', `<rdf:RDF><item><link>${A}</link></item><item><link>${B}</link></item></rdf:RDF>`],
    [
      'Atom',
      `<feed><link href="x"/><entry><link rel="edit" href="x"/><link href="${A}"/></entry>
        <entry><source><link href="x"/></source><link rel="alternate" href="${B}"/></entry></feed>`,
    ],
  ])('reads %s, in chunks of any size', async (_name, file) => {
    for (const size of [1, 7, undefined])
      expect(await read(file, size)).toMatchObject({ urls: [A, B], code: undefined });
  });

  it('reads a long file the same wherever its chunks break', async () => {
    const urls = Array.from({ length: 300 }, (_, n) => `${A}&n=${n}`);
    const locs = urls.map((loc, n) => [loc, loc.replaceAll('&', '&amp;'), `<![CDATA[${loc}]]>`][n % 3]);
    const file = `<urlset>${locs.map((loc) => url(loc, '<!-- c -->')).join('')}</urlset>`;
    for (const size of [1, 2, 3, 61]) expect((await read(file, size)).urls).toEqual(urls);
  });

  it('gives the same entries by its short cut, which tags in upper case do not take', async () => {
    const entry = fc
      .tuple(
        fc.constantFrom(A, B, ' ', `${B}?a&amp;amp;b`, ` ${B}?a&amp;b&#38;c&#x26;&lt&copy;&#0;&#128; `),
        fc.constantFrom('', '<lastmod> 2024-03 </lastmod>', '<lastmod>&#50;024</lastmod>', '<priority>1</priority>'),
      )
      .map(([loc, rest]) => url(loc, rest));
    const odd = fc.constantFrom(
      ...'\n|<!--|-->|<![CDATA[|]]>|<url>|</url>|<a b="|">|<a>|</a>|</urlset>|<|&|<?'.split('|'),
    );
    const parts = fc.array(fc.oneof(entry, entry, odd), { maxLength: 20, size: 'max' });
    const property = fc.asyncProperty(parts, fc.integer({ min: 1, max: 900 }), async (list, size) => {
      const file = `${' '.repeat(1000)}<?xml?><urlset a=">">${list.join('')}`;
      const slow = await read(file.replaceAll('</url>', '</URL>'));
      const { entries, code } = await read(file, size);
      expect([JSON.stringify(entries).toLowerCase(), code]).toEqual([
        JSON.stringify(slow.entries).toLowerCase(),
        slow.code,
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('tells sitemaps from pages', async () => {
    const index = await read('<sitemapindex><sitemap><loc>/a.xml</loc></sitemap></sitemapindex>');
    expect(index.entries).toEqual([{ kind: 'sitemap', url: '/a.xml' }]);
    expect((await read(B)).entries).toEqual([{ kind: 'page', url: B }]);
  });

  it.each([
    ['2024-03', '2024-03-01T00:00:00.000Z'],
    [' 2024-03-05T10:00+01:00 ', '2024-03-05T09:00:00.000Z'],
    ['2024-03-05 10:00:00', '2024-03-05T10:00:00.000Z'],
    ['Tue, 05 Mar 24 10:00:00 +0100', '2024-03-05T09:00:00.000Z'],
    ['05 Mar 2024 10:00:00', '2024-03-05T10:00:00.000Z'],
    ['2024-13-45', undefined],
    ['version 2', undefined],
  ])('reads the date %j', async (date, lastmod) => {
    const { entries } = await read(`<urlset>${url(B, `<lastmod>${date}</lastmod>`)}</urlset>`);
    expect(entries).toEqual([{ kind: 'page', url: B, lastmod }]);
  });

  it('gives a date in UTC as it gives the same one with another spelling of the zone', async () => {
    const upTo = (max) => fc.integer({ min: 0, max }).map((n) => String(n).padStart(2, '0'));
    const property = fc.asyncProperty(upTo(13), upTo(32), upTo(25), upTo(61), async (month, day, hour, minute) => {
      const [date, time] = [`2023-${month}-${day}`, `T${hour}:${minute}:${minute}`];
      const dates = [`${date}${time}+00:00`, `${date}${time}-00:00`, date, `${date}T00:00Z`];
      const { entries } = await read(`<urlset>${dates.map((each) => url(B, `<lastmod>${each}</lastmod>`)).join('')}`);
      const [instant, sameInstant, midnight, sameMidnight] = entries.map(({ lastmod }) => lastmod);
      expect(instant).toBe(sameInstant);
      if (sameMidnight) expect(midnight).toBe(sameMidnight);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each([[''], [' \n'], ['<urlset/>'], [gzipSync('')]])('finds nothing in an empty file (%#)', async (file) => {
    expect(await read(file)).toMatchObject({ urls: [], code: undefined });
  });

  it.each([
    ['an HTML page', `<!doctype html><html><body>\n${B}\n</body></html>`],
    ['a message', 'Not found'],
    ['a lone comment', '<!-- nothing -->'],
    ['damaged gzip', Buffer.from(`\x1f\x8b${'x'.repeat(50)}`, 'latin1')],
    ['an endless gzip header', Buffer.from(`\x1f\x8b\x08\x08${'x'.repeat(2 ** 21)}`, 'latin1')],
    ['endless nesting', `<urlset>${'<a>'.repeat(1000)}`],
  ])('refuses %s', async (_name, file) => {
    expect(await read(file)).toMatchObject({ urls: [], code: 'ERR_NOT_A_SITEMAP' });
  });

  it.each([
    [50_000, undefined],
    [50_001, 'ERR_SITEMAP_TOO_LARGE'],
  ])('gives 50,000 of %i entries', async (count, expected) => {
    const { urls, code } = await read(`<urlset>${url(B).repeat(count)}</urlset>`);
    expect([urls.length, code]).toEqual([50_000, expected]);
  });

  it('stops at 50 MiB unzipped', async () => {
    const blankMiB = gzipSync(' '.repeat(2 ** 20));
    const file = Buffer.concat([gzipSync(`${A}\n`), ...Array(50).fill(blankMiB), gzipSync(`\n${B}\n`)]);
    expect(await read(file)).toMatchObject({ urls: [A], code: 'ERR_SITEMAP_TOO_LARGE' });
  });

  it('closes its source when the caller stops early', async () => {
    const source = inChunks(`${B}\n`.repeat(1000), 2000);
    for await (const _batch of readSitemap(source)) break;
    expect(source.next().done).toBe(true);
  });
});
