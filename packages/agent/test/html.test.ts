import { load } from 'cheerio';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contentOf, markdownOf, PROSE, readBack } from './support.js';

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

  const prose = `<p>${'The tide turns twice a day along this coast. '.repeat(8)}</p>`;
  const links = '<a href="/a">JUNK one</a> <a href="/b">JUNK two</a> <a href="/c">JUNK three</a>';

  it.each(
    Object.entries({
      blog: `<header><h1><a href="/">JUNK</a></h1></header><div class="wrap has-sidebar"><article class="tag-social">
        <header><h1>KEEP</h1>By KEEP</header>${prose}<div class="share-buttons">${links}</div><aside>KEEP</aside>
        </article><div id="sidebar"><h3>JUNK</h3>JUNK</div></div><footer>JUNK</footer>`,
      news: `<div class="x1"><p>JUNK We use cookies.</p><button>Accept</button></div><nav>${links}</nav><main><h1>KEEP</h1>
        ${prose}<div class="ad-slot">JUNK</div><figure><figcaption>KEEP</figcaption></figure>
        <section class="RelatedStories"><h2>JUNK</h2>${links}</section></main>`,
      shop: `<div class="breadcrumbs">${links}</div><form><input name=q>JUNK</form><div><h1>KEEP</h1>
        <form><p>KEEP £9</p><p>KEEP in stock</p><button>JUNK</button></form>${prose}
        <ul class="products"><li><a href="/p"><h3>KEEP</h3></a></ul></div><div class="site-footer">JUNK</div>`,
      forum: `<div id="navbar">${links}</div><h1>KEEP</h1><table><tr><td>KEEP<td>${prose}<pre>KEEP</pre></table>
        <article>KEEP</article><article>KEEP${prose}</article><div class="pagination">${links}</div>`,
      wiki: `<div role="navigation">${links}</div><div role="main"><h1>KEEP</h1><table><tr><th>KEEP<td>KEEP</table>${prose}
        <h2>KEEP<span class="mw-editsection">[<a href="/e">JUNK</a>]</span></h2><ul><li><a href="/s">KEEP</a></ul>
        <div class="navbox">${links}</div></div>`,
      'no names': `<div>${links}</div><div><div>${links}</div><div><h1>KEEP</h1>${prose}</div></div><div>${links}</div>`,
      'layout table': `<table><tr><td>${links}<td><h1>KEEP</h1>${prose}</table>`,
      'a pager': `<h2>KEEP</h2>${prose}<p>Next: <a rel=next href="/n">JUNK</a></p>`,
      'a subject like furniture': `<h1>KEEP</h1>${prose}<section id="cookie-consent"><h2>KEEP</h2>Accept cookies.</section>
        <section id="related-work"><h2>KEEP</h2><a href="/w">KEEP this paper</a></section><ul class="menu"><li>KEEP soup</ul>`,
      'a title outside main': `<div><h1>KEEP</h1></div><main>${prose}KEEP</main><div>JUNK</div>`,
      'an unclosed menu': `<nav><a href="/">Home</a>${prose}${prose}KEEP`,
      'a short page in a wrapper': '<div class="content-sidebar-wrap"><main><p>KEEP</p></main></div>',
      'a list of stories': '<main><article><header><h2><a href="/1">KEEP</a></h2></header></article></main>',
    }),
  )('%s', async (_name, html) => {
    const markdown = await markdownOf(html);
    expect(markdown).not.toContain('JUNK');
    expect(markdown.match(/KEEP/g)).toEqual(html.match(/KEEP/g));
  });

  it('reports what the page says of itself', async () => {
    const html = `<html lang=en_GB><title> Tide\ntables </title><meta name=description content="For Ayr">
      <meta property="article:modified_time" content="2024-03-02T10:00:00+01:00">
      <script type="application/ld+json">{"datePublished":"March 1, 2024"}</script>`;
    expect(await contentOf(html)).toMatchObject({
      title: 'Tide tables',
      lang: 'en-GB',
      description: 'For Ayr',
      published: '2024-03-01',
      modified: '2024-03-02T09:00:00.000Z',
    });
  });
});

describe('hidden text', () => {
  it.each([
    '<p hidden>secret</p>',
    '<p style="color:red; DISPLAY: none">secret</p>',
    '<p style="font-size:0">secret</p>',
    '<p style="position:absolute;left:-9999px">secret</p>',
    '<style>p{margin:0} .a,.b{display:none}</style><p class=b>secret</p>',
    '<span class=sr-only>secret</span>',
    '<span aria-hidden=true>secret</span>',
    '<!-- secret --><script>secret</script><template>secret</template><dialog>secret</dialog>',
    '\u{e0073}\u{e0065}\x1b',
  ])('leaves out %j', async (html) => {
    expect(await markdownOf(`<p>Shown</p>${html}`)).toBe('Shown');
  });

  it.each([
    '<p class="hidden md:block">Shown',
    '<p hidden=until-found>Shown',
    '<style>@media print{.a{display:none}}</style><p class=a>Shown',
    '<style>.a{display:none} .a.open{display:block}</style><p class="a open">Shown',
  ])('keeps %s', async (html) => {
    expect(await markdownOf(html)).toBe('Shown');
  });
});

describe('structure', () => {
  it.each([
    ['a permalink', '<h2>Use <a href="#use">¶</a></h2><h3><a href="#c">C #</a></h3>', '## Use\n\n### C \\#'],
    ['an accordion', '<h3><button>Why?</button></h3><p>So.', '### Why?\n\nSo.'],
    ['emphasis', '<p>a<b> b <i>c</i> </b>d <del>$9</del> 10<sup>3</sup>', 'a **b *c*** d ~~$9~~ 10^3'],
    ['lists', '<ol start=3><li>a<ul><li>b</ul><li>c</ol>', '3. a\n   - b\n4. c'],
    ['definitions', '<dl><dt>a<dd>one<dt>b<dd>two</dl>', '- **a**\n\n  one\n\n- **b**\n\n  two'],
    ['a quotation', '<blockquote><p>a<p>b<footer>Ada</footer></blockquote>', '> a\n>\n> b\n>\n> Ada'],
    ['spans in code', '<pre class="language-py"><b>if</b>  <i> x</i>:\n\n\n\ty</pre>', '```py\nif   x:\n\n\n\ty\n```'],
    ['a fence in code', '<div class="highlight-md"><pre>```\na\n```</pre></div>', '````md\n```\na\n```\n````'],
    [
      'lines as blocks',
      '<pre><div>a<br></div><div></div><div> b</div><button>Copy</button></pre>',
      '```\na\n\n b\n```',
    ],
    ['line numbers', '<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>', '```\na\nb\n```'],
    ['a formula', '<p><span style="display:none"><math alttext="x^2"><mi>x</mi></math></span>', '`x^2`'],
    [
      'merged cells',
      '<table><tr><th rowspan=2>Town<th colspan=2>Tide<tr><th>Low<th>High<tr><td rowspan=2>Ayr<td>1<td>a|b<tr><td colspan=2>3</table>',
      '| Town | Tide / Low | Tide / High |\n| --- | --- | --- |\n| Ayr | 1 | a\\|b |\n| Ayr | 3 | 3 |',
    ],
    [
      'code in a cell',
      '<table><tr><th>Name<th>Use<tr><td>f<td><pre>f(\n  1)</pre></table>',
      '- Name:\n\n  f\n\n  Use:\n\n  ```\n  f(\n    1)\n  ```',
    ],
    [
      'links from the base',
      '<base href="/v2/"><p>See!<a href="a (1)">this</a> <img alt="A [b]" src="data:," data-src="i.png">',
      'See\\![this](https://site.example/v2/a%20\\(1\\)) ![A \\[b\\]](https://site.example/v2/i.png)',
    ],
    ['unsafe URLs', '<p><a href=" JaVa\nScript:x()">a</a> <img alt="b" src="data:image/png;base64,AAAA">', 'a b'],
    ['headings', '<h2>A <em>b</em></h2><h6>C #</h6>', '## A *b*\n\n###### C \\#'],
    ['paragraphs in a quotation', '<blockquote><p>a<p>b</blockquote>', '> a\n>\n> b'],
    ['a power and a backtick', '<p>10<sup>3</sup> <code>a`b</code>', '10^3 ``a`b``'],
    ['a language', '<pre><code class="language-js">a</code></pre>', '```js\na\n```'],
    ['a relative link', '<p><a href="next?a=(1)">a</a>', '[a](https://site.example/docs/next?a=\\(1\\))'],
    ['an image from the base', '<base href="/v2/"><p><img src="a.png" alt="b">', '![b](https://site.example/v2/a.png)'],
    ['a lazy image', '<p><img src="data:," data-src="//cdn.example/a.png">', '![](https://cdn.example/a.png)'],
    ['a srcset', '<p><img srcset=" ,a,1.png, b.png 2x">', '![](https://site.example/docs/a,1.png)'],
    ['a script link', '<p><a href="javascript:go()">a</a>', 'a'],
  ])('%s', async (_name, html, markdown) => {
    expect(await markdownOf(html)).toBe(markdown);
  });

  it('reads XHTML with an empty script element', async () => {
    expect((await contentOf('<script src="a"/><p>Text</p>', 'application/xhtml+xml')).markdown).toBe('Text\n');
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
});

describe('text stays text', () => {
  const pieces = [...'`*_~[]()<>&#|\\!-+=:. a1é', '```', '<b>', '&lt;', '1. ', '---', '](x)', '<!--'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((list) => list.join(''));
  const tag = fc.constantFrom('span', 'b', 'i', 's', 'code', 'a href="/x"', 'br');
  const inline = fc.array(fc.tuple(fc.array(tag, { maxLength: 2 }), text), { maxLength: 5 });
  const wrap = (inner, open) => (open === 'br' ? `<br>${inner}` : `<${open}>${inner}</${open.split(' ')[0]}>`);

  it.each(['<p>', '<h2>', '<ul><li>', '<blockquote>', '<table><tr><th>k<th>v<tr><td>x<td>'])('in %s', (opening) =>
    fc.assert(
      fc.asyncProperty(inline, async (runs) => {
        const html = `<main>${opening}${runs.map(([tags, words]) => tags.reduce(wrap, escaped(words))).join('')}`;
        expect((await readBack(html)).text().replace(/\s/g, '')).toBe(load(html).text().replace(/\s/g, ''));
      }),
      { seed: 1, numRuns: 1000 },
    ),
  );

  it('in code at any depth', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(text, fc.constantFrom('\n', '\t', '  '))), async (list) => {
        const code = `x${list.join('')}\n`;
        const $ = await readBack(`<ol><li><blockquote><pre>${escaped(code)}</pre>`);
        expect($('pre').text()).toBe(code);
      }),
      { seed: 1, numRuns: 300 },
    ));

  it.each(['p', 'h2', 'li', 'td'])('and makes no element, in %s', async (tag) => {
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
    ['<div id=root></div><noscript>Enable JavaScript</noscript><script src=a.js></script>', /JavaScript/],
    [`<p>Wait</p><div hidden>${'word '.repeat(50)}</div>`, /hidden/],
    ['', /no text/],
  ])('says why there is little in %j', async (html, note) => {
    expect((await contentOf(html)).notes).toEqual([expect.stringMatching(note)]);
  });

  it('does not advise a browser for a page that one has rendered', async () => {
    const { notes } = await contentOf('<p>Loading</p><script></script>', 'text/html', { rendered: true });
    expect(notes).toEqual([]);
  });

  it('puts streamed blocks in their places', async () => {
    const html = `<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>End</p></main>
      <div hidden id="S:0"><h1>Tides</h1><template id="P:1"></template></div>
      <div hidden id="S:2"><p>High at six</p></div><script>$RS("S:2","P:1");$RC("B:0","S:0")</script>`;
    expect(await markdownOf(html)).toBe('# Tides\n\nHigh at six\n\nEnd');
  });

  it('keeps a streamed block that has no placeholder', async () => {
    const html = '<main><h1>Loading</h1></main><div hidden id="S:0"><p>High at six</p></div>';
    expect(await markdownOf(html)).toContain('High at six');
  });
});

describe('limits', () => {
  it('keeps markup as text wherever a very long paragraph is cut', async () => {
    // An odd length, so that each cut falls at another place in it.
    const text = 'a_b *c* &lt; <i> \\*😀'.repeat(70_000);
    const $ = await readBack(`<p>${escaped(text)}`);
    expect($('p').text() === text).toBe(true);
  });

  it.each(['<div>', '<blockquote>', '<ul><li>', '<table><tr><td>', '<dl><dd>', '<pre>', '<span>', '<h1><div>'])(
    'reads %s nested 1000 deep',
    async (tags) => {
      const levels = tags.includes('table') ? 4 : tags.split('<').length - 1;
      expect(await markdownOf(`${tags.repeat(1000 / levels)}deep`)).toContain('deep');
    },
  );

  it.each([
    ['tags', '<p>'.repeat(1_000_001)],
    ['nesting', '<div>'.repeat(100_000)],
    ['spans', `<table>${'<tr><td colspan=1000 rowspan=0>x'.repeat(2000)}`],
    ['a long base', `<base href="/${'a'.repeat(100_000)}/">${'<a href=x>y</a> '.repeat(5000)}`],
  ])('refuses endless %s', async (_name, html) => {
    await expect(contentOf(html)).rejects.toMatchObject({ code: 'ERR_CONVERSION' });
  });
});
