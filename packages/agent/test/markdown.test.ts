import { load } from 'cheerio';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { convert } from '../src/content/convert.js';

const url = 'https://site.example/docs/page';
const read = (html, contentType = 'text/html') => convert({ url, contentType, bytes: Buffer.from(html) });
const markdownOf = async (html) => (await read(html)).markdown.trimEnd();
const parsed = async (html) => load(new MarkdownIt({ html: true }).render(await markdownOf(html)));
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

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
  ])('%s', async (_name, html, markdown) => {
    expect(await markdownOf(html)).toBe(markdown);
  });

  it('reads XHTML with an empty script element', async () => {
    expect((await read('<script src="a"/><p>Text</p>', 'application/xhtml+xml')).markdown).toBe('Text\n');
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
        expect((await parsed(html)).text().replace(/\s/g, '')).toBe(load(html).text().replace(/\s/g, ''));
      }),
      { seed: 1, numRuns: 1000 },
    ),
  );

  it('in code at any depth', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(text, fc.constantFrom('\n', '\t', '  '))), async (list) => {
        const code = `x${list.join('')}\n`;
        const $ = await parsed(`<ol><li><blockquote><pre>${escaped(code)}</pre>`);
        expect($('pre').text()).toBe(code);
      }),
      { seed: 1, numRuns: 300 },
    ));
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

  it.each([
    ['<div id=root></div><noscript>Enable JavaScript</noscript><script src=a.js></script>', /JavaScript/],
    [`<p>Wait</p><div hidden>${'word '.repeat(50)}</div>`, /hidden/],
    ['', /no text/],
  ])('notes a shell: %#', async (html, note) => {
    expect((await read(html)).notes.join()).toMatch(note);
  });
});

describe('main content', () => {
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
    expect(await read(html)).toMatchObject({
      title: 'Tide tables',
      lang: 'en-GB',
      description: 'For Ayr',
      published: '2024-03-01',
      modified: '2024-03-02T09:00:00.000Z',
    });
  });
});

describe('limits', () => {
  it.each(['<div>', '<blockquote>', '<ul><li>', '<table><tr><td>', '<dl><dd>', '<pre>', '<span>', '<h1><div>'])(
    'reads %s nested 1000 deep',
    async (tags) => {
      const levels = tags.includes('table') ? 4 : tags.split('<').length - 1;
      expect(await markdownOf(`${tags.repeat(1000 / levels)}deep`)).toContain('deep');
    },
  );

  it.each([
    ['nesting', '<div>'.repeat(100_000)],
    ['spans', `<table>${'<tr><td colspan=1000 rowspan=0>x'.repeat(2000)}`],
    ['a long base', `<base href="/${'a'.repeat(100_000)}/">${'<a href=x>y</a> '.repeat(5000)}`],
  ])('refuses endless %s', async (_name, html) => {
    await expect(read(html)).rejects.toMatchObject({ code: 'ERR_CONVERSION' });
  });
});
