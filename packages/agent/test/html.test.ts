import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contentOf, markdownOf, PROSE, readBack } from './markdown.js';

const LINKS = '<ul><li><a href="/a">Home</a><li><a href="/b">Products</a><li><a href="/c">Contact</a></ul>';
const STORY = `<h1>Walls</h1><p>${PROSE}</p>`;
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

describe('main content', () => {
  it.each([
    ['landmarks', `<header>Daily</header><nav>${LINKS}</nav>${STORY}<aside>Weather</aside><footer>© Daily</footer>`],
    ['roles', `<div role="banner">Daily</div>${STORY}<div role="contentinfo">© Daily</div>`],
    ['all but main', `<p>Free delivery</p><main>${STORY}</main>`],
    ['unnamed menus', `<div>${LINKS}</div><div>${STORY}</div><div>${LINKS}</div>`],
    ['a named cookie banner', `${STORY}<div class="cookie-banner">Your privacy matters</div>`],
    ['an unnamed cookie banner', `${STORY}<div>We use cookies. <button>Accept</button></div>`],
    ['lists of other pages', `<main>${STORY}<section class="most-read"><h2>Most read</h2>${LINKS}</section></main>`],
    ['an advertisement', `<main>${STORY}<div class="ad-slot">Advertisement</div></main>`],
    ['breadcrumbs', `${STORY}<div class="breadcrumbs"><a href="/">Home</a> Walls and their upkeep</div>`],
    ['a masthead with a search field', `<table><tr><td>Daily 2.1<td><input type="search"></table>${STORY}`],
    ['a bar of links to sections', `${STORY}<div><a href="#a">Types</a> | <a href="all">Members</a></div>`],
    ['a permalink', `<h1>Walls<a href="#walls">¶</a></h1><p>${PROSE}</p>`],
    ['scripts and comments', `${STORY}<script>no()</script><style>p{}</style><!-- no --><template>no</template>`],
    ['the hidden attribute', `${STORY}<p hidden>no</p><dialog>no</dialog>`],
    ['hiding styles', `${STORY}<p style="display: none">no<p style="font-size:0">no<p style="left:-9999px">no`],
    ['hiding classes', `<style>.x { display: none }</style>${STORY}<p class="x">no<p class="sr-only">no`],
    ['invisible characters', `${STORY}\u{e006e}\u{e006f}\x1b`],
  ])('leaves out %s', async (_name, html) => {
    expect(await markdownOf(html)).toBe(`# Walls\n\n${PROSE}`);
  });

  it.each([
    ['the footer of an article', `<article>${STORY}<footer>kept</footer></article>`],
    ['a note', `${STORY}<aside class="note">kept</aside>`],
    ['links under a heading', `${STORY}<h2>See also</h2><ul><li><a href="/a">kept</a></ul>`],
    ['a story in an unclosed menu', `<nav>${LINKS}${STORY}kept`],
    ['what wide screens show', `${STORY}<p class="hidden md:block">kept`],
    ['the visible twin of a spoken label', `${STORY}<p><span class="sr-only">no</span><span aria-hidden="true">kept`],
    ['a short page with a search field', '<div><input type="search"><p>kept</div>'],
  ])('keeps %s', async (_name, html) => {
    expect(await markdownOf(html)).toContain('kept');
  });

  it('gives the title, language and dates', async () => {
    const head = `<html lang="en-GB"><title>Walls</title><meta property="article:published_time" content="2024-03-01T10:00+01:00">
      <script type="application/ld+json">{"dateModified":"2024-04-02"}</script>`;
    const facts = { title: 'Walls', lang: 'en-GB', published: '2024-03-01T09:00:00.000Z', modified: '2024-04-02' };
    expect(await contentOf(head + STORY)).toMatchObject(facts);
  });
});

describe('structure', () => {
  it.each([
    ['<h2>A <em>b</em></h2><h6>C #</h6>', '## A *b*\n\n###### C \\#'],
    ['<ol start="3"><li>a<ul><li>b</ul><li>c</ol>', '3. a\n   - b\n4. c'],
    ['<blockquote><p>a<p>b</blockquote>', '> a\n>\n> b'],
    ['<p>10<sup>3</sup> <code>a`b</code>', '10^3 ``a`b``'],
    ['<pre><code class="language-js">a</code></pre>', '```js\na\n```'],
    ['<p><a href="next?a=(1)">a</a>', '[a](https://site.example/docs/next?a=\\(1\\))'],
    ['<base href="/v2/"><p><img src="a.png" alt="b">', '![b](https://site.example/v2/a.png)'],
    ['<p><img src="data:," data-src="//cdn.example/a.png">', '![](https://cdn.example/a.png)'],
    ['<p><img srcset=" ,a,1.png, b.png 2x">', '![](https://site.example/docs/a,1.png)'],
    ['<p><a href="javascript:go()">a</a>', 'a'],
  ])('%s', async (html, markdown) => {
    expect(await markdownOf(html)).toBe(markdown);
  });

  it.each([
    ['highlighting', '<pre><b>if</b> <i>a</i>:<span>\n\t</span>b  =  1 \n\n\nc</pre>', 'if a:\n\tb  =  1 \n\n\nc\n'],
    ['a fence', '<pre>```\na\n```</pre>', '```\na\n```\n'],
    ['a list in a quotation', '<blockquote><ul><li><pre>a\n\n\tb</pre></ul></blockquote>', 'a\n\n\tb\n'],
    ['line numbers', '<pre><span class="lineno">1 </span>a<br><span class="lineno">2 </span> b</pre>', 'a\n b\n'],
    ['a table', '<table><tr><th>Use<th>Code<tr><td>x<td><pre>a |\n b</pre></table>', 'a |\n b\n'],
    [
      'lines and a tooltip',
      '<div class="code"><div class="line">a</div>\n<div class="line"> b</div><div>Tip</div></div>',
      'a\n b\n',
    ],
  ])('keeps code exact with %s', async (_name, html, code) => {
    expect((await readBack(html))('pre').text()).toBe(code);
  });

  it.each([
    ['rowspan', '<tr><th>A<th>B<tr><td rowspan="2">1<td>2<tr><td>3', ['A,B', '1,2', '1,3']],
    ['colspan', '<tr><th>A<th>B<th>C<tr><td colspan="2">1<td>2', ['A,B,C', '1,1,2']],
    [
      'stacked headings',
      '<tr><th rowspan="2">A<th colspan="2">B<tr><th>x<th>y<tr><td>1<td>2<td>3',
      ['A,B / x,B / y', '1,2,3'],
    ],
    ['pipes', '<tr><th>A<th>B<tr><td>a|b<td><code>c|d</code>', ['A,B', 'a|b,c|d']],
    ['an empty cell', '<tr><th>A<th>B<tr><td><td>2', ['A,B', ',2']],
  ])('keeps values under their headings with %s', async (_name, rows, expected) => {
    const $ = await readBack(`<table>${rows}</table>`);
    const cellsOf = (row) =>
      $(row)
        .children()
        .toArray()
        .map((cell) => $(cell).text());
    expect(
      $('tr')
        .toArray()
        .map((row) => cellsOf(row).join()),
    ).toEqual(expected);
  });

  it('reads a page set in columns one column after the other', async () => {
    const column = `<td><p>${PROSE}</p>`.concat(`<p>${PROSE}</p>`.repeat(4));
    expect(await markdownOf(`<table><tr>${column}${column}</table>`)).toBe(Array(10).fill(PROSE).join('\n\n'));
  });

  it.each(['p', 'h2', 'li', 'td'])("keeps a site's text as text in %s", async (tag) => {
    const pieces = [...'*_`~[]()<>!#|\\&-+=:. a', '1.', '<b>', '&amp;', '```', '---', '](x)'];
    const texts = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 });
    const around = { li: '<ul><li>', td: '<table><tr><th>A<th>B<tr><td>' }[tag] ?? `<${tag}>`;
    const property = fc.asyncProperty(texts, async (text) => {
      const found = (await readBack(around + escaped(text)))(tag).first();
      expect([found.text(), found.children().length]).toEqual([text.replace(/ +/g, ' ').trim(), 0]);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('pages that need scripts', () => {
  const shell = '<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>End</p></main>';

  it.each([
    ['one block', `<div hidden id="S:0">${STORY}</div><script>$RC("B:0","S:0")</script>`],
    ['nested blocks', `<div hidden id="S:0"><template id="P:1"></template></div><div hidden id="S:1">${STORY}</div>`],
  ])("puts React's streamed content in its place: %s", async (_name, blocks) => {
    expect(await markdownOf(shell + blocks)).toBe(`# Walls\n\n${PROSE}\n\nEnd`);
  });

  it.each([
    ['<div id="root">Loading</div><script src="app.js"></script>', /without JavaScript/],
    [`<div hidden>${PROSE} ${PROSE}</div>`, /hidden/],
    ['', /no text/],
  ])('says why there is little in %j', async (html, note) => {
    expect((await contentOf(html)).notes).toEqual([expect.stringMatching(note)]);
  });
});

it.each([
  ['over a million tags', '<p>'.repeat(1_000_001)],
  ['deep nesting', '<div>'.repeat(100_000)],
  ['merged cells that multiply', `<table>${'<tr><td colspan="1000" rowspan="0">a'.repeat(2000)}`],
  ['a base that multiplies', `<base href="/${'a'.repeat(50_000)}/">${'<a href="b">c</a> '.repeat(1000)}`],
])('refuses %s', async (_name, html) => {
  await expect(contentOf(html)).rejects.toMatchObject({ code: 'ERR_CONVERSION' });
});
